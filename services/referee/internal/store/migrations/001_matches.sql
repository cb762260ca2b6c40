-- +goose Up
-- Times are Unix milliseconds. Blobs are protobuf messages unless they say otherwise.

CREATE TABLE server (
    name TEXT NOT NULL -- random; it tells this server's queue from others on one NATS cluster
) STRICT;
INSERT INTO server VALUES (hex(randomblob(6)));

CREATE TABLE tokens (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    role       TEXT NOT NULL,
    hash       BLOB NOT NULL UNIQUE, -- SHA-256 of the secret
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT;
CREATE UNIQUE INDEX tokens_by_name ON tokens (name) WHERE revoked_at IS NULL;

CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    definition BLOB NOT NULL,
    withdrawn  TEXT NOT NULL DEFAULT '{}', -- JSON: true by entrant index
    round      INTEGER NOT NULL DEFAULT 0, -- the last that was drawn
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tournaments_by_name ON tournaments (name);

-- That a match is running is not stored: no attempt outlives the server.
CREATE TABLE matches (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    game          TEXT NOT NULL,
    agents        TEXT NOT NULL, -- JSON: the seats' names
    state         TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'finished', 'parked', 'cancelled')),
    cause         TEXT NOT NULL DEFAULT '',
    result        BLOB,          -- without the agents' logs
    created_at    INTEGER NOT NULL,
    finished_at   INTEGER,

    -- A tournament's match has a slot, from which its spec is made,
    tournament_id INTEGER NOT NULL DEFAULT 0,
    slot          INTEGER NOT NULL DEFAULT 0,
    slot_game     INTEGER NOT NULL DEFAULT 0,
    entrants      TEXT NOT NULL DEFAULT '[]', -- JSON: indexes into the definition's
    -- and any other has these.
    owner         TEXT NOT NULL DEFAULT '', -- a token's name
    request_id    TEXT NOT NULL DEFAULT '',
    spec          BLOB
) STRICT;
CREATE INDEX matches_by_state ON matches (tournament_id, state);
CREATE INDEX matches_queued ON matches (owner) WHERE state = 'queued';
CREATE UNIQUE INDEX matches_by_slot ON matches (tournament_id, slot) WHERE tournament_id != 0;
CREATE UNIQUE INDEX matches_by_request ON matches (owner, request_id) WHERE request_id != '';

CREATE TABLE records (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    data     BLOB NOT NULL -- gzip of a palestra.match.v1.Record
) STRICT;

CREATE TABLE tickets (
    tournament_id INTEGER NOT NULL,
    match_id      INTEGER NOT NULL,
    entrant       INTEGER NOT NULL, -- an index into the tournament's entrants or the match's seats
    hash          BLOB NOT NULL UNIQUE,
    PRIMARY KEY (tournament_id, match_id, entrant)
) STRICT;

CREATE TABLE uploads (
    sha256  TEXT PRIMARY KEY,
    owner   TEXT NOT NULL,
    used_at INTEGER NOT NULL,
    data    BLOB NOT NULL -- a zip
) STRICT;
CREATE INDEX uploads_by_owner ON uploads (owner);

-- Everyone who has sent an upload's bytes. Its owner is only the first.
CREATE TABLE uploaders (
    sha256 TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
    name   TEXT NOT NULL,
    PRIMARY KEY (sha256, name)
) STRICT;
