-- +goose Up
-- Times are Unix milliseconds.

CREATE TABLE courses (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL UNIQUE,
    title    TEXT NOT NULL,
    zone     TEXT NOT NULL,
    secret   BLOB NOT NULL, -- random; pseudonyms come from it
    archived INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE members (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES courses,
    role      TEXT NOT NULL,
    token     TEXT NOT NULL UNIQUE, -- the name of their token, whether or not they have one
    team      TEXT NOT NULL,        -- folded
    profile   TEXT NOT NULL,        -- JSON: their row of the roster
    dropped   INTEGER NOT NULL
) STRICT;
CREATE INDEX members_by_team ON members (course_id, team);

CREATE TABLE assignments (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES courses,
    name      TEXT NOT NULL,
    terms     TEXT NOT NULL, -- JSON
    released  INTEGER NOT NULL DEFAULT 0,
    live      INTEGER NOT NULL DEFAULT 0, -- the revision that gives the marks
    draft     INTEGER NOT NULL DEFAULT 0, -- that of a regrade, or 0
    UNIQUE (course_id, name)
) STRICT;

CREATE TABLE revisions (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments,
    era           INTEGER NOT NULL, -- revisions of one era share their results
    files         BLOB NOT NULL     -- a zip
) STRICT;

-- The opponents and references that a revision brings.
CREATE TABLE revision_agents (
    revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    agent       TEXT NOT NULL REFERENCES uploads,
    PRIMARY KEY (agent, revision_id)
) STRICT;

-- What the staff have granted one student.
CREATE TABLE allowances (
    assignment_id INTEGER NOT NULL REFERENCES assignments,
    member_id     INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    due_at        INTEGER,
    score         REAL,
    reason        TEXT NOT NULL DEFAULT '', -- for the score
    PRIMARY KEY (assignment_id, member_id)
) STRICT;

CREATE TABLE submissions (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments,
    author_id     INTEGER REFERENCES members ON DELETE SET NULL, -- a team keeps an erased member's
    team          TEXT NOT NULL, -- the author's then, if the assignment is for teams
    agent         TEXT NOT NULL REFERENCES uploads,
    size          INTEGER NOT NULL,
    request_id    TEXT NOT NULL,
    received_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX submissions_by_team ON submissions (assignment_id, team);
CREATE INDEX submissions_by_author ON submissions (author_id);
CREATE INDEX submissions_by_agent ON submissions (agent);

-- A submission has one row for the live revision and one for a draft. Those that are
-- not yet graded are the grading queue.
CREATE TABLE marks (
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    revision_id   INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    state         TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'visible', 'graded', 'failed')),
    cause         TEXT NOT NULL DEFAULT '',
    playable      INTEGER NOT NULL DEFAULT 0,
    visible_score REAL NOT NULL DEFAULT 0,
    score         REAL NOT NULL DEFAULT 0, -- like the report, before any adjustment
    report        BLOB,                    -- JSON
    PRIMARY KEY (submission_id, revision_id)
) STRICT;
CREATE INDEX marks_to_do ON marks (submission_id) WHERE state != 'graded';

-- The matches behind the reports. They go with the files that played them.
CREATE TABLE results (
    assignment_id INTEGER NOT NULL REFERENCES assignments,
    era           INTEGER NOT NULL,
    key           TEXT NOT NULL,
    first_agent   TEXT REFERENCES uploads ON DELETE CASCADE,
    second_agent  TEXT REFERENCES uploads ON DELETE CASCADE,
    result        BLOB NOT NULL,
    record        BLOB, -- as in records; games between students have none
    PRIMARY KEY (assignment_id, era, key)
) STRICT;
CREATE INDEX results_by_first_agent ON results (first_agent);
CREATE INDEX results_by_second_agent ON results (second_agent);

CREATE TABLE rankings (
    revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    kind        TEXT NOT NULL CHECK (kind IN ('ladder', 'tournament')),
    cases       TEXT NOT NULL, -- JSON, by submission
    cause       TEXT NOT NULL, -- why it could not be played
    PRIMARY KEY (revision_id, kind)
) STRICT;

CREATE TABLE actions (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES courses,
    done_at   INTEGER NOT NULL,
    actor     TEXT NOT NULL,
    action    TEXT NOT NULL,
    member_id INTEGER REFERENCES members ON DELETE SET NULL,
    detail    TEXT NOT NULL
) STRICT;
CREATE INDEX actions_by_course ON actions (course_id);
