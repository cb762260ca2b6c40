-- +goose Up
-- The uploads that played in a course's match, which may have any number of seats.
CREATE TABLE result_files (
    sha256        TEXT NOT NULL REFERENCES uploads,
    assignment_id INTEGER NOT NULL,
    era           INTEGER NOT NULL,
    key           TEXT NOT NULL,
    PRIMARY KEY (sha256, assignment_id, era, key),
    FOREIGN KEY (assignment_id, era, key) REFERENCES results ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX result_files_by_result ON result_files (assignment_id, era, key);

INSERT INTO result_files
SELECT first_agent, assignment_id, era, key FROM results WHERE first_agent IS NOT NULL
UNION
SELECT second_agent, assignment_id, era, key FROM results WHERE second_agent IS NOT NULL;

DROP INDEX results_by_first_agent;
DROP INDEX results_by_second_agent;
ALTER TABLE results DROP COLUMN first_agent;
ALTER TABLE results DROP COLUMN second_agent;

-- A result has its agents' logs, so it is removed with the files of any of them.
-- +goose StatementBegin
CREATE TRIGGER remove_results_of_upload BEFORE DELETE ON uploads BEGIN
    DELETE FROM results WHERE (assignment_id, era, key) IN (
        SELECT assignment_id, era, key FROM result_files WHERE sha256 = old.sha256
    );
END;
-- +goose StatementEnd
