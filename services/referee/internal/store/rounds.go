package store

import (
	"context"
	"database/sql"
	"iter"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// The functions here change which matches a tournament has. Each takes the tournament as
// it was just read, so a caller must not make two changes to one tournament at once.

// StartRound stores a tournament's next round, none of whose matches has a row yet.
func (s *Store) StartRound(ctx context.Context, t Tournament, draw tournament.Draw) error {
	t.Draw = draw
	t.Unstored = Unstored{}
	t.recount()
	return saveTournament(ctx, s.writer, t)
}

// AddBatch gives rows to the next matches of a tournament's round, up to a number.
func (s *Store) AddBatch(ctx context.Context, t Tournament, size int) error {
	var batch []tournament.Slot
	for slot := range t.Slots(t.Draw, t.Withdrawn, t.Unstored.From) {
		batch = append(batch, slot)
		t.Unstored.From = slot.Number + 1
		t.Unstored.Count--
		if len(batch) == size {
			break
		}
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.addSlots(ctx, tx, t, slices.Values(batch)); err != nil {
			return err
		}
		return saveTournament(ctx, tx, t)
	})
}

func (s *Store) addSlots(ctx context.Context, tx *sql.Tx, t Tournament, slots iter.Seq[tournament.Slot]) error {
	insert, err := tx.PrepareContext(ctx, `INSERT INTO matches
		(game, agents, created_at, tournament_id, slot, slot_game, entrants) VALUES (?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	now := s.stamp()
	for slot := range slots {
		_, err := insert.ExecContext(ctx,
			t.Definition.GetGame(), toJSON(t.SeatNames(slot)), now, t.ID, slot.Number, slot.Game, toJSON(slot.Entrants))
		if err != nil {
			return err
		}
	}
	return nil
}

// ofEntrant chooses the matches of the tournament ?1 that have the entrant ?2.
const ofEntrant = "tournament_id = ?1 AND ?2 IN (SELECT value FROM json_each(entrants))"

// Withdraw takes an entrant out of a tournament. It removes the entrant's matches that
// are not finished, and returns their ids.
func (s *Store) Withdraw(ctx context.Context, t Tournament, entrant int) (removed []uint32, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		removed, err = withdraw(ctx, tx, t, entrant)
		return err
	})
	return removed, err
}

func withdraw(ctx context.Context, tx *sql.Tx, t Tournament, entrant int) (removed []uint32, err error) {
	t.Withdrawn[entrant] = true
	t.recount()
	if err := saveTournament(ctx, tx, t); err != nil {
		return nil, err
	}
	return queryAll(ctx, tx, scanValue[uint32],
		"DELETE FROM matches WHERE state != 'finished' AND "+ofEntrant+" RETURNING id", t.ID, entrant)
}

// ReplayEntrant stores the definition, takes an entrant back if it was withdrawn, and
// replaces the entrant's matches with queued ones. These have new ids, so no earlier
// attempt can finish them. It returns the old ids.
func (s *Store) ReplayEntrant(ctx context.Context, t Tournament, entrant int) (removed []uint32, err error) {
	delete(t.Withdrawn, entrant)
	t.recount()
	isSwiss := t.Definition.GetFormat() == tournament.Swiss
	err = s.write(ctx, func(tx *sql.Tx) error {
		var paired []tournament.Slot
		err := queryEach(ctx, tx, func(rows *sql.Rows) error {
			var id uint32
			var slot tournament.Slot
			err := rows.Scan(&id, &slot.Number, &slot.Game, fromJSON{&slot.Entrants})
			removed = append(removed, id)
			if isSwiss {
				paired = append(paired, slot)
			}
			return err
		}, "DELETE FROM matches WHERE "+ofEntrant+" RETURNING id, slot, slot_game, entrants", t.ID, entrant)
		if err != nil {
			return err
		}
		slots := storedSlotsOf(t, entrant)
		if isSwiss { // The pairings so far stand.
			slices.SortFunc(paired, func(a, b tournament.Slot) int { return a.Number - b.Number })
			slots = slices.Values(paired)
		}
		if err := s.addSlots(ctx, tx, t, slots); err != nil {
			return err
		}
		return saveTournament(ctx, tx, t)
	})
	return removed, err
}

// storedSlotsOf yields an entrant's slots in the part of the round that has rows. That
// includes those whose rows its withdrawal removed.
func storedSlotsOf(t Tournament, entrant int) iter.Seq[tournament.Slot] {
	return func(yield func(tournament.Slot) bool) {
		for slot := range t.Slots(t.Draw, t.Withdrawn, 0) {
			if slot.Number >= t.Unstored.From {
				return
			}
			if slices.Contains(slot.Entrants, entrant) && !yield(slot) {
				return
			}
		}
	}
}

// CancelAll calls off every match of a tournament that is not finished.
func (s *Store) CancelAll(ctx context.Context, id uint32) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return runAll(ctx, tx, []string{
			"UPDATE matches SET state = 'cancelled', cause = '' WHERE tournament_id = ? AND state IN ('queued', 'parked')",
			"UPDATE tournaments SET unstored_cancelled = (unstored_count > 0) WHERE id = ?",
		}, id)
	})
}

// RequeueAll queues a tournament's parked and cancelled matches again.
func (s *Store) RequeueAll(ctx context.Context, id uint32) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return runAll(ctx, tx, []string{
			"UPDATE matches SET state = 'queued', cause = '' WHERE tournament_id = ? AND state IN ('parked', 'cancelled')",
			"UPDATE tournaments SET unstored_cancelled = 0 WHERE id = ?",
		}, id)
	})
}
