package store

import (
	"context"
	"database/sql"
	"time"

	"google.golang.org/protobuf/proto"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// Tournament is a stored tournament.
type Tournament struct {
	ID         uint32
	Definition *refereev1.TournamentDefinition
	Withdrawn  map[int]bool // by entrant index
	Round      int          // the last that was drawn
	CreatedAt  time.Time
}

const tournamentColumns = "id, definition, withdrawn, round, created_at"

func scanTournament(rows *sql.Rows) (t Tournament, err error) {
	var definition []byte
	if err := rows.Scan(&t.ID, &definition, fromJSON{&t.Withdrawn}, &t.Round, instant{&t.CreatedAt}); err != nil {
		return t, err
	}
	t.Definition = new(refereev1.TournamentDefinition)
	return t, proto.Unmarshal(definition, t.Definition)
}

// AddTournament stores a tournament of which no round is drawn yet.
func (s *Store) AddTournament(ctx context.Context, definition *refereev1.TournamentDefinition) (Tournament, error) {
	encoded, err := proto.Marshal(definition)
	if err != nil {
		return Tournament{}, err
	}
	return queryOne(ctx, s.writer, scanTournament,
		"INSERT INTO tournaments (name, definition, created_at) VALUES (?, ?, ?) RETURNING "+tournamentColumns,
		definition.GetName(), encoded, s.stamp())
}

// Tournament returns one tournament.
func (s *Store) Tournament(ctx context.Context, id uint32) (Tournament, error) {
	return queryOne(ctx, s.readers, scanTournament, "SELECT "+tournamentColumns+" FROM tournaments WHERE id = ?", id)
}

// Tournaments returns a page of tournaments. A size of -1 is no limit.
func (s *Store) Tournaments(ctx context.Context, page Page) ([]Tournament, error) {
	return queryAll(ctx, s.readers, scanTournament,
		"SELECT "+tournamentColumns+" FROM tournaments WHERE id < ? ORDER BY id DESC LIMIT ?", page.before(), page.Size)
}

// TournamentsNamed returns the tournaments with a name, from the newest.
func (s *Store) TournamentsNamed(ctx context.Context, name string) ([]Tournament, error) {
	return queryAll(ctx, s.readers, scanTournament, "SELECT "+tournamentColumns+" FROM tournaments WHERE name = ? ORDER BY id DESC", name)
}

// Counts returns how many of a tournament's matches are in each state.
func (s *Store) Counts(ctx context.Context, id uint32) (map[string]int, error) {
	counts := map[string]int{}
	_, err := queryAll(ctx, s.readers, func(rows *sql.Rows) (state string, err error) {
		var count int
		err = rows.Scan(&state, &count)
		counts[state] = count
		return state, err
	}, "SELECT state, count(*) FROM matches WHERE tournament_id = ? GROUP BY state", id)
	return counts, err
}

// Revise stores a tournament as it now is, removes some of its matches, and queues
// one for each of the slots that then has none, all in one transaction.
func (s *Store) Revise(ctx context.Context, t Tournament, remove []uint32, slots []tournament.Slot) error {
	definition, err := proto.Marshal(t.Definition)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := changeOne(ctx, tx, "UPDATE tournaments SET definition = ?, withdrawn = ?, round = ? WHERE id = ?",
			definition, toJSON(t.Withdrawn), t.Round, t.ID); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM matches WHERE id IN (SELECT value FROM json_each(?))", toJSON(remove)); err != nil {
			return err
		}
		return s.addSlots(ctx, tx, t, slots)
	})
}

func (s *Store) addSlots(ctx context.Context, tx *sql.Tx, t Tournament, slots []tournament.Slot) error {
	insert, err := tx.PrepareContext(ctx,
		"INSERT OR IGNORE INTO matches (game, agents, created_at, tournament_id, slot, slot_game, entrants) VALUES (?, ?, ?, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	now := s.stamp()
	for _, slot := range slots {
		var agents []string
		for _, entrant := range slot.Entrants {
			agents = append(agents, t.Definition.GetEntrants()[entrant].GetName())
		}
		if _, err := insert.ExecContext(ctx, t.Definition.GetGame(), toJSON(agents), now, t.ID, slot.Number, slot.Game, toJSON(slot.Entrants)); err != nil {
			return err
		}
	}
	return nil
}

// MatchesOf returns the matches of one entrant of a tournament, from the oldest.
func (s *Store) MatchesOf(ctx context.Context, id uint32, entrant int) ([]Match, error) {
	return queryAll(ctx, s.readers, scanMatch,
		"SELECT "+matchColumns+" FROM matches WHERE tournament_id = ? AND ? IN (SELECT value FROM json_each(entrants)) ORDER BY id", id, entrant)
}

// CancelAll calls off every match of a tournament that is not finished.
func (s *Store) CancelAll(ctx context.Context, id uint32) error {
	_, err := s.writer.ExecContext(ctx, "UPDATE matches SET state = 'cancelled', cause = '' WHERE tournament_id = ? AND state IN ('queued', 'parked')", id)
	return err
}

// RequeueAll queues a tournament's parked and cancelled matches again.
func (s *Store) RequeueAll(ctx context.Context, id uint32) error {
	_, err := s.writer.ExecContext(ctx, "UPDATE matches SET state = 'queued', cause = '' WHERE tournament_id = ? AND state IN ('parked', 'cancelled')", id)
	return err
}
