-- +goose Up
-- A spec has maps and agents' tokens, so a match keeps it only while it may be played.
-- This table says whose files a match outside a tournament has, for as long as its row lasts.
CREATE TABLE match_files (
    sha256   TEXT NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (sha256, match_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX match_files_by_match ON match_files (match_id);

-- A seat names its files as "files:" and 64 hexadecimal digits. Each row of tails is the
-- rest of a spec after one such prefix.
WITH RECURSIVE tails (match_id, tail, is_after_prefix) AS (
    SELECT id, spec, 0 FROM matches WHERE tournament_id = 0 AND spec IS NOT NULL
    UNION ALL
    SELECT match_id, substr(tail, instr(tail, CAST('files:' AS BLOB)) + 6), 1
    FROM tails WHERE instr(tail, CAST('files:' AS BLOB)) > 0
)
INSERT OR IGNORE INTO match_files SELECT CAST(substr(tail, 1, 64) AS TEXT), match_id FROM tails WHERE is_after_prefix;

UPDATE matches SET spec = NULL WHERE tournament_id = 0 AND state = 'finished';

-- A place may have several tickets, since the answer that held one may have been lost.
ALTER TABLE tickets RENAME TO single_tickets;
CREATE TABLE tickets (
    tournament_id INTEGER NOT NULL,
    match_id      INTEGER NOT NULL,
    entrant       INTEGER NOT NULL, -- an index into the tournament's entrants or the match's seats
    hash          BLOB NOT NULL UNIQUE,
    used          INTEGER NOT NULL DEFAULT 0 -- whether an agent has dialled in with it
) STRICT;
CREATE INDEX tickets_by_place ON tickets (tournament_id, match_id, entrant);
INSERT INTO tickets (tournament_id, match_id, entrant, hash) SELECT * FROM single_tickets;
DROP TABLE single_tickets;
