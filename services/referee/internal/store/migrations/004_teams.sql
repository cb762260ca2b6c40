-- +goose Up

-- The teams that an assignment is done in. A team assignment with no rows here follows the roster. Once it has
-- rows, a student with none works alone.
CREATE TABLE teams (
    assignment_id INTEGER NOT NULL REFERENCES assignments,
    member_id     INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    team          TEXT NOT NULL, -- folded; empty for a student who works alone
    name          TEXT NOT NULL, -- as the roster spells it
    PRIMARY KEY (assignment_id, member_id)
) STRICT;
CREATE INDEX teams_by_team ON teams (assignment_id, team);
CREATE INDEX teams_by_member ON teams (member_id);

-- Version 2 took every assignment's teams from the roster, so copying those changes no mark.
INSERT INTO teams
SELECT assignments.id, members.id, members.team, coalesce(profile ->> 'team', '')
FROM assignments JOIN members USING (course_id)
WHERE role = 'student' AND EXISTS (
    SELECT 1 FROM submissions
    WHERE assignment_id = assignments.id AND (terms ->> 'teams' OR submissions.team != '')
);

-- Whether the submission's author was dropped while its assignment was released. Such a submission does not
-- start the class tournament again when they come back.
ALTER TABLE marks ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
