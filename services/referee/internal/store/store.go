// Package store keeps a referee service's state in SQLite. It is the truth: all that
// the queue holds, and all that is in memory, can be made again from it.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/palestra-arena/palestra/services/internal/game"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound is returned for a row that is not there, or not in the right state.
var ErrNotFound = errors.New("not found")

// Store is an open database. It is safe for several goroutines.
type Store struct {
	// SQLite has one writer at a time. Queueing for one connection is fairer and
	// cheaper than letting several spin on its lock.
	writer  *sql.DB
	readers *sql.DB

	games       game.Catalog
	now         func() time.Time
	compressors *sync.Pool
}

const (
	maxReaders = 4

	readOptions = "_pragma=busy_timeout(10000)&mode=ro"
	// With synchronous(full), a commit is on disk when it returns. With secure_delete(fast),
	// a page that stays in use keeps nothing of a deleted row.
	writeOptions = "_pragma=busy_timeout(10000)&_pragma=auto_vacuum(incremental)&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(full)&_pragma=foreign_keys(on)&_pragma=secure_delete(fast)&_txlock=immediate"
)

// Open opens the database at path, which it creates or migrates as needed.
func Open(ctx context.Context, path string, games game.Catalog, now func() time.Time) (*Store, error) {
	writer, err := connect(path, writeOptions, 1)
	if err != nil {
		return nil, err
	}
	s := &Store{writer: writer, games: games, now: now, compressors: newCompressors()}
	if err = migrate(ctx, writer); err == nil {
		s.readers, err = connect(path, readOptions, maxReaders)
	}
	if err != nil {
		writer.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func connect(path, options string, connections int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("the database has version %d, and this Palestra knows up to %d: upgrade it", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

// Snapshot copies the database at path to a new file, as it is at one moment. A
// server may be writing to it meanwhile.
func Snapshot(ctx context.Context, path, to string) error {
	db, err := connect(path, readOptions, 1)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", to)
	return err
}

// Name returns the random name that this database was given when it was created.
func (s *Store) Name(ctx context.Context) (string, error) {
	return queryOne(ctx, s.readers, scanValue[string], "SELECT name FROM server")
}

// write runs change in one transaction.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Store) stamp() int64 { return s.now().UnixMilli() }
