-- +goose Up
-- Whether grading found no agent in the files, or could not tell which is the agent. Such a
-- submission has a report that says why, and no mark. Version 2 gave it a 0, which stays until a regrade.
ALTER TABLE marks ADD COLUMN unreadable INTEGER NOT NULL DEFAULT 0;
