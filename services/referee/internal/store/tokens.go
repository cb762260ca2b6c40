package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrNameTaken is returned for a token whose name a valid one already has.
var ErrNameTaken = errors.New("a token with that name exists")

// Token is a valid token.
type Token struct {
	ID         uint32
	Name, Role string
	Hash       []byte
	CreatedAt  time.Time
}

const tokenColumns = "id, name, role, hash, created_at"

func scanToken(rows *sql.Rows) (t Token, err error) {
	err = rows.Scan(&t.ID, &t.Name, &t.Role, &t.Hash, instant{&t.CreatedAt})
	return t, err
}

// AddToken stores a token's hash.
func (s *Store) AddToken(ctx context.Context, name, role string, hash []byte) error {
	return s.addToken(ctx, s.writer, name, role, hash)
}

func (s *Store) addToken(ctx context.Context, db querier, name, role string, hash []byte) error {
	err := changeOne(
		ctx,
		db,
		"INSERT OR IGNORE INTO tokens (name, role, hash, created_at) VALUES (?, ?, ?, ?)",
		name,
		role,
		hash,
		s.stamp(),
	)
	if errors.Is(err, ErrNotFound) {
		return ErrNameTaken
	}
	return err
}

// Tokens returns a page of the valid tokens. A size of -1 is no limit.
func (s *Store) Tokens(ctx context.Context, page Page) ([]Token, error) {
	return queryAll(
		ctx,
		s.readers,
		scanToken,
		"SELECT "+tokenColumns+" FROM tokens WHERE revoked_at IS NULL AND id < ? ORDER BY id DESC LIMIT ?",
		page.before(),
		page.Size,
	)
}

// HadToken reports whether a token with a role was ever made.
func (s *Store) HadToken(ctx context.Context, role string) (bool, error) {
	return queryOne(ctx, s.readers, scanValue[bool], "SELECT EXISTS (SELECT 1 FROM tokens WHERE role = ?)", role)
}

// RevokeToken ends the token with a name, and returns its hash.
func (s *Store) RevokeToken(ctx context.Context, name string) ([]byte, error) {
	return queryOne(ctx, s.writer, scanValue[[]byte],
		"UPDATE tokens SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL RETURNING hash", s.stamp(), name)
}

// Place is what a ticket is for: an entrant of a tournament, or a seat of a match
// that is in none.
type Place struct {
	Tournament, Match uint32
	Index             int // from 0
}

const (
	ofPlace   = "tournament_id = ?1 AND match_id = ?2 AND entrant = ?3"
	addTicket = "INSERT INTO tickets (tournament_id, match_id, entrant, hash) "
)

// SetTicket stores the hash of a place's ticket, in place of all that it had.
func (s *Store) SetTicket(ctx context.Context, place Place, hash []byte) error {
	statements := []string{"DELETE FROM tickets WHERE " + ofPlace, addTicket + "VALUES (?1, ?2, ?3, ?4)"}
	return s.write(ctx, func(tx *sql.Tx) error {
		return runAll(ctx, tx, statements, place.Tournament, place.Match, place.Index, hash)
	})
}

// AddTicket stores the hash of one more ticket for a place. It returns ErrNotFound, and
// stores nothing, if one of the place's tickets has been used.
func (s *Store) AddTicket(ctx context.Context, place Place, hash []byte) error {
	return changeOne(ctx, s.writer,
		addTicket+"SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS (SELECT 1 FROM tickets WHERE used AND "+ofPlace+")",
		place.Tournament, place.Match, place.Index, hash)
}

// UseTicket returns what the ticket with a hash is for, and notes that it has been used.
func (s *Store) UseTicket(ctx context.Context, hash []byte) (Place, error) {
	used := false
	place, err := queryOne(ctx, s.readers, func(rows *sql.Rows) (p Place, err error) {
		err = rows.Scan(&p.Tournament, &p.Match, &p.Index, &used)
		return p, err
	}, "SELECT tournament_id, match_id, entrant, used FROM tickets WHERE hash = ?", hash)
	if err == nil && !used {
		err = changeOne(ctx, s.writer, "UPDATE tickets SET used = 1 WHERE hash = ?", hash)
	}
	return place, err
}
