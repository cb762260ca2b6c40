package store

import (
	"context"
	"database/sql"
	"time"
)

// The rows that are older than ?1 and that nothing needs. An upload is needed while
// a tournament, or a match that may yet be played, has its hash in its spec, and while
// a course has it as a submission or in an assignment.
const (
	oldRecords = "records WHERE match_id IN (SELECT id FROM matches WHERE finished_at < ?1)"
	oldUploads = "uploads WHERE used_at < ?1 AND " + unneeded
	unneeded   = `sha256 NOT IN (SELECT agent FROM submissions) AND sha256 NOT IN (SELECT agent FROM revision_agents)
		AND NOT EXISTS (SELECT 1 FROM tournaments WHERE instr(definition, CAST(sha256 AS BLOB)))
		AND NOT EXISTS (SELECT 1 FROM matches WHERE tournament_id = 0 AND state != 'finished' AND instr(spec, CAST(sha256 AS BLOB)))`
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

// Prune removes old records and uploads, and gives their space back to the disk.
// Results stay, and so do the standings.
func (s *Store) Prune(ctx context.Context, before time.Time) error {
	for _, rows := range []string{oldRecords, oldUploads} {
		if _, err := s.writer.ExecContext(ctx, "DELETE FROM "+rows, before.UnixMilli()); err != nil {
			return err
		}
	}
	return s.reclaim(ctx)
}

// reclaim gives the space of deleted rows back to the disk.
func (s *Store) reclaim(ctx context.Context) error {
	// These two work for as long as their rows are read.
	for _, pragma := range []string{"PRAGMA incremental_vacuum", "PRAGMA wal_checkpoint(truncate)"} {
		if _, err := queryAll(ctx, s.writer, func(*sql.Rows) (struct{}, error) { return struct{}{}, nil }, pragma); err != nil {
			return err
		}
	}
	return nil
}
