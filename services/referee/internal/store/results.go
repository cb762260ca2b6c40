package store

import (
	"context"
	"database/sql"
	"errors"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// ResultSet names the match results that some revisions of an assignment share. A fresh
// regrade starts a new set. The database calls its number "era".
type ResultSet struct{ Assignment, Number uint32 }

const whereResult = " WHERE assignment_id = ? AND era = ? AND key = ?"

// Result returns the result that is stored under a key, or nil if there is none.
func (s *Store) Result(ctx context.Context, set ResultSet, key string) (*matchv1.Result, error) {
	const query = "SELECT result FROM results" + whereResult
	encoded, err := queryOne(ctx, s.readers, scanValue[[]byte], query, set.Assignment, set.Number, key)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	result := new(matchv1.Result)
	return result, proto.Unmarshal(encoded, result)
}

// SaveResult stores a match's result under a key, in place of any earlier one. It stores
// the whole record only if withReplay is set. Both are removed when the files of any of the
// match's seats are erased or pruned.
func (s *Store) SaveResult(
	ctx context.Context, set ResultSet, key string, record *referee.Record, withReplay bool,
) error {
	result, err := proto.Marshal(record.Result)
	if err != nil {
		return err
	}
	var replay []byte
	if withReplay {
		if replay, err = s.compress(record); err != nil {
			return err
		}
	}
	const save = `INSERT INTO results VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET result = excluded.result, record = coalesce(excluded.record, record)`
	const link = "INSERT OR IGNORE INTO result_files VALUES (?, ?, ?, ?)"
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, save, set.Assignment, set.Number, key, result, replay); err != nil {
			return err
		}
		for _, sum := range UploadsOf(record.Header.GetSpec()) {
			if _, err := tx.ExecContext(ctx, link, sum, set.Assignment, set.Number, key); err != nil {
				return err
			}
		}
		return nil
	})
}

// Replay returns the record that is stored under a key.
func (s *Store) Replay(ctx context.Context, set ResultSet, key string) (*referee.Record, error) {
	const query = "SELECT record FROM results" + whereResult + " AND record IS NOT NULL"
	data, err := queryOne(ctx, s.readers, scanValue[[]byte], query, set.Assignment, set.Number, key)
	if err != nil {
		return nil, err
	}
	return decompress(data)
}
