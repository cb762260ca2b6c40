package store

import (
	"context"
	"database/sql"
	"time"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// Tournament is a stored tournament, as it was at one moment.
type Tournament struct {
	*tournament.Tournament
	ID        uint32
	Withdrawn map[int]bool    // by entrant index
	Draw      tournament.Draw // the last round that was drawn; 0 before the first
	Unstored  Unstored
	CreatedAt time.Time

	rowsByState map[string]int
}

// Unstored is the end of a round, whose matches have no rows and no ids yet.
type Unstored struct {
	From      int // the lowest number that one of its slots may have
	Count     int // without those of withdrawn entrants
	Cancelled bool
}

// Count returns how many matches of the rounds so far are in a state, with or without rows.
func (t Tournament) Count(state string) int {
	unstoredState := Queued
	if t.Unstored.Cancelled {
		unstoredState = Cancelled
	}
	if state == unstoredState {
		return t.rowsByState[state] + t.Unstored.Count
	}
	return t.rowsByState[state]
}

// State returns Queued while the tournament has a match or a round to play. After that it
// is Cancelled or Parked if any match is, and otherwise Finished.
func (t Tournament) State() string {
	for _, state := range []string{Queued, Cancelled, Parked} {
		if t.Count(state) > 0 {
			return state
		}
	}
	if t.Draw.Round < t.Rounds() {
		return Queued
	}
	return Finished
}

// recount must follow any change to the draw or to who is withdrawn.
func (t *Tournament) recount() {
	t.Unstored.Count = t.CountSlots(t.Draw, t.Withdrawn, t.Unstored.From)
}

const tournamentColumns = `id, definition, withdrawn, round, swiss_tables, unstored_from, unstored_count, unstored_cancelled,
	created_at, (SELECT json_group_object(state, count) FROM match_counts WHERE tournament_id = id)`

func (s *Store) scanTournament(rows *sql.Rows) (t Tournament, err error) {
	var encoded []byte
	err = rows.Scan(&t.ID, &encoded, fromJSON{&t.Withdrawn}, &t.Draw.Round, fromJSON{&t.Draw.Tables},
		&t.Unstored.From, &t.Unstored.Count, &t.Unstored.Cancelled, instant{&t.CreatedAt}, fromJSON{&t.rowsByState})
	if err != nil {
		return t, err
	}
	definition := new(refereev1.TournamentDefinition)
	if err := proto.Unmarshal(encoded, definition); err != nil {
		return t, err
	}
	t.Tournament, err = tournament.Open(s.games, definition)
	return t, err
}

// AddTournament stores a tournament of which no round is drawn yet, and returns its id.
func (s *Store) AddTournament(ctx context.Context, definition *refereev1.TournamentDefinition) (uint32, error) {
	encoded, err := proto.Marshal(definition)
	if err != nil {
		return 0, err
	}
	var outline []byte
	if scenarios := definition.GetScenarios(); len(scenarios) > 0 {
		if outline, err = encodeOutline(scenarios[0]); err != nil {
			return 0, err
		}
	}
	return queryOne(ctx, s.writer, scanValue[uint32],
		"INSERT INTO tournaments (name, definition, created_at, outline) VALUES (?, ?, ?, ?) RETURNING id",
		definition.GetName(), encoded, s.stamp(), outline)
}

func saveTournament(ctx context.Context, db querier, t Tournament) error {
	definition, err := proto.Marshal(t.Definition)
	if err != nil {
		return err
	}
	return changeOne(ctx, db, `UPDATE tournaments SET definition = ?, withdrawn = ?, round = ?, swiss_tables = ?,
		unstored_from = ?, unstored_count = ?, unstored_cancelled = ? WHERE id = ?`,
		definition, toJSON(t.Withdrawn), t.Draw.Round, toJSON(t.Draw.Tables),
		t.Unstored.From, t.Unstored.Count, t.Unstored.Cancelled, t.ID)
}

// Tournament returns one tournament.
func (s *Store) Tournament(ctx context.Context, id uint32) (Tournament, error) {
	return queryOne(ctx, s.readers, s.scanTournament, "SELECT "+tournamentColumns+" FROM tournaments WHERE id = ?", id)
}

// Tournaments returns a page of tournaments. A size of -1 is no limit.
func (s *Store) Tournaments(ctx context.Context, page Page) ([]Tournament, error) {
	return queryAll(ctx, s.readers, s.scanTournament,
		"SELECT "+tournamentColumns+" FROM tournaments WHERE id < ? ORDER BY id DESC LIMIT ?", page.before(), page.Size)
}

// TournamentsNamed returns the tournaments with a name, from the newest.
func (s *Store) TournamentsNamed(ctx context.Context, name string) ([]Tournament, error) {
	return queryAll(
		ctx,
		s.readers,
		s.scanTournament,
		"SELECT "+tournamentColumns+" FROM tournaments WHERE name = ? ORDER BY id DESC",
		name,
	)
}

// slotsPerRead bounds one query of a tally, so that other readers get their turns.
const slotsPerRead = 2000

// Tally adds up a tournament's results so far. It holds one of them in memory at a time.
func (s *Store) Tally(ctx context.Context, t Tournament) (*tournament.Tally, error) {
	tally := t.NewTally(t.Withdrawn)
	add := func(rows *sql.Rows) error {
		match := tournament.Finished{Result: new(matchv1.Result)}
		var result []byte
		if err := rows.Scan(&match.Number, &match.Game, fromJSON{&match.Entrants}, &result); err != nil {
			return err
		}
		if err := proto.Unmarshal(result, match.Result); err != nil {
			return err
		}
		tally.Add(match)
		return nil
	}
	// The index gives the order that a tally needs, with no sorting.
	const query = `SELECT slot, slot_game, entrants, result FROM matches INDEXED BY matches_by_slot
		WHERE tournament_id = ? AND tournament_id != 0 AND state = 'finished' AND slot > ? AND slot <= ? ORDER BY slot`
	for after := 0; after < t.Matches(); after += slotsPerRead {
		if err := queryEach(ctx, s.readers, add, query, t.ID, after, after+slotsPerRead); err != nil {
			return nil, err
		}
	}
	return tally, nil
}
