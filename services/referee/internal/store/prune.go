package store

import (
	"context"
	"database/sql"
	"time"
)

// The rows that are older than ?1 and that nothing needs. An upload is needed while a
// course has it as a submission or in an assignment, while a tournament has it, and while
// a match that may yet be played has it. A match that is old and set aside never will be.
const (
	oldRecords = "records WHERE match_id IN (SELECT id FROM matches WHERE finished_at < ?1)"
	oldUploads = "uploads WHERE used_at < ?1 AND " + inNoCourse + `
		AND NOT EXISTS (SELECT 1 FROM tournaments WHERE instr(definition, CAST(sha256 AS BLOB)))
		AND NOT EXISTS (SELECT 1 FROM match_files JOIN matches ON id = match_id
			WHERE match_files.sha256 = uploads.sha256 AND spec IS NOT NULL AND NOT (` + oldAndSetAside + "))"

	oldAndSetAside = "tournament_id = 0 AND state IN ('parked', 'cancelled') AND created_at < ?1"
	inNoCourse     = "sha256 NOT IN (SELECT agent FROM submissions) AND sha256 NOT IN (SELECT agent FROM revision_agents)"
)

// Amount is some rows and the size of their data.
type Amount struct{ Count, Bytes int64 }

// Prunable returns what Prune would remove.
func (s *Store) Prunable(ctx context.Context, before time.Time) (records, uploads Amount, err error) {
	measure := func(rows string) (Amount, error) {
		return queryOne(ctx, s.readers, func(rows *sql.Rows) (a Amount, err error) {
			err = rows.Scan(&a.Count, &a.Bytes)
			return a, err
		}, "SELECT count(*), coalesce(sum(length(data)), 0) FROM "+rows, before.UnixMilli())
	}
	if records, err = measure(oldRecords); err == nil {
		uploads, err = measure(oldUploads)
	}
	return records, uploads, err
}

// Prune removes old records and uploads, and the specs of old matches that are parked or
// cancelled. It gives their space back to the disk. Results stay, and so do the standings.
func (s *Store) Prune(ctx context.Context, before time.Time) error {
	// The specs go before the uploads, so no match can be queued without its files.
	for _, statement := range []string{
		"DELETE FROM " + oldRecords,
		"UPDATE matches SET spec = NULL WHERE spec IS NOT NULL AND " + oldAndSetAside,
		"DELETE FROM " + oldUploads,
	} {
		if _, err := s.writer.ExecContext(ctx, statement, before.UnixMilli()); err != nil {
			return err
		}
	}
	return s.reclaim(ctx)
}

// reclaim gives the space of deleted rows back to the disk.
func (s *Store) reclaim(ctx context.Context) error {
	// These two work for as long as their rows are read.
	for _, pragma := range []string{"PRAGMA incremental_vacuum", "PRAGMA wal_checkpoint(truncate)"} {
		_, err := queryAll(ctx, s.writer, func(*sql.Rows) (struct{}, error) { return struct{}{}, nil }, pragma)
		if err != nil {
			return err
		}
	}
	return nil
}
