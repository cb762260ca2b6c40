package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/environment"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// The states of a stored match. One that is running is still Queued here.
const (
	Queued    = "queued"
	Finished  = "finished"
	Parked    = "parked"
	Cancelled = "cancelled"
)

// Match is a stored match, without its spec and record.
type Match struct {
	ID                    uint32
	Game                  string
	Outline               *gamev1.Definition // as from game.Outline; may be nil
	Agents                []string
	State, Cause          string
	Result                *matchv1.Result // nil until it is finished
	CreatedAt, FinishedAt time.Time

	Tournament uint32          // 0 for a match of its own
	Slot       tournament.Slot // set in a tournament
	Owner      string          // set outside one

	// Scenario and Seed are stored only outside a tournament. In one, they follow from the slot.
	Scenario string
	Seed     *uint32
}

const matchColumns = `id, game, agents, state, cause, result, created_at, finished_at,
	tournament_id, slot, slot_game, entrants, owner, scenario, seed,
	coalesce(outline, (SELECT outline FROM tournaments WHERE tournaments.id = tournament_id))`

func scanMatch(rows *sql.Rows) (m Match, err error) {
	var result, outline []byte
	err = rows.Scan(
		&m.ID,
		&m.Game,
		fromJSON{&m.Agents},
		&m.State,
		&m.Cause,
		&result,
		instant{&m.CreatedAt},
		instant{&m.FinishedAt},
		&m.Tournament,
		&m.Slot.Number,
		&m.Slot.Game,
		fromJSON{&m.Slot.Entrants},
		&m.Owner,
		&m.Scenario,
		&m.Seed,
		&outline,
	)
	if err == nil && len(outline) > 0 {
		m.Outline = new(gamev1.Definition)
		err = proto.Unmarshal(outline, m.Outline)
	}
	if err == nil && m.State == Finished {
		m.Result = new(matchv1.Result)
		err = proto.Unmarshal(result, m.Result)
	}
	return m, err
}

// AddMatch queues a match of its own. If the owner has used the request id before,
// it returns that request's match instead.
func (s *Store) AddMatch(ctx context.Context, owner, requestID, game string, spec *matchv1.Spec) (m Match, err error) {
	encoded, err := proto.Marshal(spec)
	if err != nil {
		return m, err
	}
	outline, err := encodeOutline(spec)
	if err != nil {
		return m, err
	}
	kind, err := s.games.Of(spec)
	if err != nil {
		return m, err
	}
	var agents []string
	for _, seat := range spec.GetSeats() {
		agents = append(agents, seat.GetName())
	}
	err = s.write(ctx, func(tx *sql.Tx) error {
		m, err = queryOne(
			ctx,
			tx,
			scanMatch,
			"SELECT "+matchColumns+" FROM matches WHERE owner = ? AND request_id = ? AND request_id != ''",
			owner,
			requestID,
		)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		const insert = `INSERT INTO matches (game, agents, created_at, owner, request_id, spec, outline, scenario, seed)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING ` + matchColumns
		m, err = queryOne(
			ctx,
			tx,
			scanMatch,
			insert,
			game,
			toJSON(agents),
			s.stamp(),
			owner,
			requestID,
			encoded,
			outline,
			kind.Describe(spec).Scenario,
			spec.GetSeed(),
		)
		if err != nil {
			return err
		}
		return linkFiles(ctx, tx, m.ID, spec)
	})
	return m, err
}

// encodeOutline returns the outline of a spec's game, or nil if it has none.
func encodeOutline(spec *matchv1.Spec) ([]byte, error) {
	definition := spec.GetCustom().GetDefinition()
	if definition == nil {
		return nil, nil
	}
	return proto.Marshal(game.Outline(definition))
}

// linkFiles notes which uploads a match has.
func linkFiles(ctx context.Context, tx *sql.Tx, id uint32, spec *matchv1.Spec) error {
	for _, sum := range UploadsOf(spec) {
		if _, err := tx.ExecContext(ctx, "INSERT OR IGNORE INTO match_files VALUES (?, ?)", sum, id); err != nil {
			return err
		}
	}
	return nil
}

// UploadsOf returns the hashes of the uploads that a match needs, for its game, its seats and their
// environments. They may repeat.
func UploadsOf(spec *matchv1.Spec) []string {
	sums := append(external.Sums(spec), environment.Sums(spec)...)
	for _, seat := range spec.GetSeats() {
		if sum := uploadOf(seat.GetAgent()); sum != "" {
			sums = append(sums, sum)
		}
	}
	return sums
}

// uploadOf returns the hash of an agent's files, or nothing if the agent is not an upload.
func uploadOf(agent string) string {
	if address, _ := seat.Parse(agent); address.Kind == seat.Files {
		return address.Target
	}
	return ""
}

// Match returns one match.
func (s *Store) Match(ctx context.Context, id uint32) (Match, error) {
	return queryOne(ctx, s.readers, scanMatch, "SELECT "+matchColumns+" FROM matches WHERE id = ?", id)
}

// Spec returns the spec of a match that is in no tournament. A match has none once it is
// finished or pruned.
func (s *Store) Spec(ctx context.Context, id uint32) (*matchv1.Spec, error) {
	encoded, err := queryOne(
		ctx,
		s.readers,
		scanValue[[]byte],
		"SELECT spec FROM matches WHERE id = ? AND spec IS NOT NULL",
		id,
	)
	if err != nil {
		return nil, err
	}
	spec := new(matchv1.Spec)
	return spec, proto.Unmarshal(encoded, spec)
}

// Filter chooses matches. A field that is not set chooses all.
type Filter struct {
	Tournament  uint32
	Game, State string
	// Agent and Opponent are names of seats.
	Agent, Opponent string
	// SlotGames, if not nil, keeps only the matches whose slot has one of these games.
	SlotGames []int
	// VisibleTo keeps only tournaments' matches and this owner's.
	VisibleTo string
	// Among, if not nil, keeps only these ids, and Except leaves some out.
	Among, Except []uint32
}

// Matches returns a page of matches.
func (s *Store) Matches(ctx context.Context, filter Filter, page Page) ([]Match, error) {
	query, args := "SELECT "+matchColumns+" FROM matches WHERE id < ?", []any{page.before()}
	for _, condition := range []struct {
		applies bool
		clause  string
		arg     any
	}{
		{filter.Tournament != 0, "tournament_id = ?", filter.Tournament},
		{filter.Game != "", "game = ?", filter.Game},
		{filter.State != "", "state = ?", filter.State},
		{filter.Agent != "", "? IN (SELECT value FROM json_each(agents))", filter.Agent},
		{filter.Opponent != "", "? IN (SELECT value FROM json_each(agents))", filter.Opponent},
		{filter.SlotGames != nil, "slot_game IN (SELECT value FROM json_each(?))", toJSON(filter.SlotGames)},
		{filter.VisibleTo != "", "(tournament_id != 0 OR owner = ?)", filter.VisibleTo},
		{filter.Among != nil, "id IN (SELECT value FROM json_each(?))", toJSON(filter.Among)},
		{filter.Except != nil, "id NOT IN (SELECT value FROM json_each(?))", toJSON(filter.Except)},
	} {
		if condition.applies {
			query, args = query+" AND "+condition.clause, append(args, condition.arg)
		}
	}
	return queryAll(ctx, s.readers, scanMatch, query+" ORDER BY id DESC LIMIT ?", append(args, page.Size)...)
}

// Queued returns a tournament's queued matches whose ids are above after, from the
// oldest. Tournament 0 stands for the matches that are in none. A limit of -1 is none.
func (s *Store) Queued(ctx context.Context, tournamentID, after uint32, limit int) ([]Match, error) {
	return queryAll(ctx, s.readers, scanMatch, "SELECT "+matchColumns+` FROM matches INDEXED BY matches_by_state
		WHERE tournament_id = ? AND state = 'queued' AND id > ? ORDER BY id LIMIT ?`, tournamentID, after, limit)
}

// CountQueued counts all the queued matches, with those that have no rows yet.
func (s *Store) CountQueued(ctx context.Context) (int, error) {
	return queryOne(ctx, s.readers, scanValue[int], `SELECT
		(SELECT coalesce(sum(count), 0) FROM match_counts WHERE state = 'queued') +
		(SELECT coalesce(sum(unstored_count), 0) FROM tournaments WHERE NOT unstored_cancelled)`)
}

// QueuedBy counts an owner's queued matches.
func (s *Store) QueuedBy(ctx context.Context, owner string) (int, error) {
	return queryOne(
		ctx,
		s.readers,
		scanValue[int],
		"SELECT count(*) FROM matches WHERE owner = ? AND state = 'queued'",
		owner,
	)
}

// Park sets a match aside with its cause, if it is still queued.
func (s *Store) Park(ctx context.Context, id uint32, cause string) error {
	_, err := s.writer.ExecContext(ctx,
		"UPDATE matches SET state = 'parked', cause = ? WHERE id = ? AND state = 'queued'", cause, id)
	return err
}

// Cancel calls off a match, unless it is finished.
func (s *Store) Cancel(ctx context.Context, id uint32) error {
	_, err := s.writer.ExecContext(
		ctx,
		"UPDATE matches SET state = 'cancelled', cause = '' WHERE id = ? AND state != 'finished'",
		id,
	)
	return err
}

// ErrPruned is returned for a match that cannot be played, since its spec has been pruned.
var ErrPruned = errors.New("the match has been pruned")

// Requeue queues a match again, unless it is finished.
func (s *Store) Requeue(ctx context.Context, id uint32) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		pruned, err := queryAll(ctx, tx, scanValue[bool], `UPDATE matches SET state = 'queued', cause = ''
			WHERE id = ? AND state != 'finished' RETURNING tournament_id = 0 AND spec IS NULL`, id)
		if slices.Contains(pruned, true) {
			return ErrPruned
		}
		return err
	})
}

// ForgetMatches removes an owner's matches whose request ids start with a prefix, and
// returns their ids.
func (s *Store) ForgetMatches(ctx context.Context, owner, prefix string) ([]uint32, error) {
	return queryAll(ctx, s.writer, scanValue[uint32], `DELETE FROM matches
		WHERE owner = ?1 AND request_id != '' AND request_id >= ?2 AND request_id < ?2 || '~' RETURNING id`, owner, prefix)
}
