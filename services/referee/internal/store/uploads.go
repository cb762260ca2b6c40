package store

import "context"

// AddUpload stores an agent's files. If they are there already, it marks them as used.
func (s *Store) AddUpload(ctx context.Context, sha256, owner string, data []byte) error {
	return changeOne(ctx, s.writer, "INSERT INTO uploads VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET used_at = excluded.used_at",
		sha256, owner, s.stamp(), data)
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
