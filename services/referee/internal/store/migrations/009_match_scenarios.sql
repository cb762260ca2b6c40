-- +goose Up
-- What a list shows of a match that is in no tournament. It outlasts the match's spec.
ALTER TABLE matches ADD COLUMN scenario TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN seed INTEGER; -- NULL if it is not known
