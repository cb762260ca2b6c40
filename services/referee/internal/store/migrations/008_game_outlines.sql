-- +goose Up
-- What anyone may know of a game that speaks the game protocol, as a palestra.game.v1.Definition.
-- It outlasts a match's spec and record. A tournament's matches share the tournament's.
ALTER TABLE matches ADD COLUMN outline BLOB;
ALTER TABLE tournaments ADD COLUMN outline BLOB;
