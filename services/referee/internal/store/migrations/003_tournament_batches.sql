-- +goose Up
-- A round's matches get their rows in batches, as their turn comes near. The defaults
-- describe a round that has all its rows: no tournament has a slot above 1,000,000.
ALTER TABLE tournaments ADD COLUMN swiss_tables TEXT NOT NULL DEFAULT 'null'; -- JSON: who meets in this Swiss round
ALTER TABLE tournaments ADD COLUMN unstored_from INTEGER NOT NULL DEFAULT 1000001; -- a slot's number
ALTER TABLE tournaments ADD COLUMN unstored_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN unstored_cancelled INTEGER NOT NULL DEFAULT 0;

-- How many rows of matches each tournament has in each state. Triggers keep it true, so
-- that asking for a tournament's progress does not read all its matches.
CREATE TABLE match_counts (
    tournament_id INTEGER NOT NULL,
    state         TEXT NOT NULL,
    count         INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, state)
) STRICT, WITHOUT ROWID;
INSERT INTO match_counts SELECT tournament_id, state, count(*) FROM matches GROUP BY tournament_id, state;

-- +goose StatementBegin
CREATE TRIGGER count_added_match AFTER INSERT ON matches BEGIN
    INSERT INTO match_counts VALUES (new.tournament_id, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER count_changed_match AFTER UPDATE OF state ON matches BEGIN
    UPDATE match_counts SET count = count - 1 WHERE tournament_id = old.tournament_id AND state = old.state;
    INSERT INTO match_counts VALUES (new.tournament_id, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER count_removed_match AFTER DELETE ON matches BEGIN
    UPDATE match_counts SET count = count - 1 WHERE tournament_id = old.tournament_id AND state = old.state;
END;
-- +goose StatementEnd
