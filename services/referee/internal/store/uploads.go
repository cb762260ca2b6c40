package store

import (
	"context"
	"database/sql"
)

// AddUpload stores an agent's files. If they are there already, it marks them as used.
func (s *Store) AddUpload(ctx context.Context, sha256, owner string, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		err := changeOne(
			ctx,
			tx,
			"INSERT INTO uploads VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET used_at = excluded.used_at",
			sha256,
			owner,
			s.stamp(),
			data,
		)
		if err != nil {
			return err
		}
		return changeOne(ctx, tx, "REPLACE INTO uploaders VALUES (?, ?)", sha256, owner)
	})
}

// HasUploaded reports whether a token's holder has itself sent an agent's files.
func (s *Store) HasUploaded(ctx context.Context, name, sha256 string) (bool, error) {
	return queryOne(
		ctx,
		s.readers,
		scanValue[bool],
		"SELECT EXISTS (SELECT 1 FROM uploaders WHERE sha256 = ? AND name = ?)",
		sha256,
		name,
	)
}

// Upload returns an agent's files.
func (s *Store) Upload(ctx context.Context, sha256 string) ([]byte, error) {
	return queryOne(ctx, s.readers, scanValue[[]byte], "SELECT data FROM uploads WHERE sha256 = ?", sha256)
}

// UploadedBy returns the size of an owner's uploads, apart from one.
func (s *Store) UploadedBy(ctx context.Context, owner, except string) (int64, error) {
	return queryOne(ctx, s.readers, scanValue[int64],
		"SELECT coalesce(sum(length(data)), 0) FROM uploads WHERE owner = ? AND sha256 != ?", owner, except)
}

// HasUpload returns ErrNotFound unless an agent's files are here.
func (s *Store) HasUpload(ctx context.Context, sha256 string) error {
	_, err := queryOne(ctx, s.readers, scanValue[int], "SELECT 1 FROM uploads WHERE sha256 = ?", sha256)
	return err
}
