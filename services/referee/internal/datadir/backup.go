package datadir

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// partialPrefix begins the name of a folder that holds an unfinished backup.
const partialPrefix = "palestra-unfinished-"

// oldPartialPrefix is the first release's partialPrefix.
const oldPartialPrefix = ".partial-backup-"

// newPartial makes a folder for an unfinished backup, in place of any that a killed one left.
func newPartial(parent string) (*tempdir.Dir, error) {
	tempdir.Sweep(parent)
	return tempdir.New(parent, "unfinished")
}

// Backup copies the folder, which may be in use, to a new one that works as a data
// folder as it is. The copy appears only once it is whole.
func (f Folder) Backup(ctx context.Context, to string) error {
	to = filepath.Clean(to)
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists: name a new folder for the backup", to)
	}
	// Listed first, so that a backup inside the folder does not copy itself.
	files, err := f.lastingFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	partial, err := newPartial(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer partial.Remove() //nolint:errcheck // or else the next backup does

	database := Folder(partial.Path).Database()
	if err := store.Snapshot(ctx, f.Database(), database); err != nil {
		return fmt.Errorf("copy the database: %w", err)
	}
	if err := syncPrivate(database); err != nil {
		return err
	}
	for _, name := range files {
		if err := copyFile(f.path(name), filepath.Join(partial.Path, name)); err != nil {
			return err
		}
	}
	if err := os.Rename(partial.Path, to); err != nil {
		return err
	}
	return errors.Join(atomicfile.SyncFolder(to), atomicfile.SyncFolder(filepath.Dir(to)))
}

// WriteTar writes a backup as a tar archive. The copy is made inside the folder first,
// because a container may have no other place that is large enough.
func (f Folder) WriteTar(ctx context.Context, w io.Writer) error {
	partial, err := newPartial(string(f))
	if err != nil {
		return err
	}
	defer partial.Remove() //nolint:errcheck // or else the next backup does
	backup := filepath.Join(partial.Path, "backup")
	if err := f.Backup(ctx, backup); err != nil {
		return err
	}
	archive := tar.NewWriter(w)
	if err := archive.AddFS(os.DirFS(backup)); err != nil {
		return err
	}
	return archive.Close()
}

// lastingFiles returns the files, apart from the database, that mean something after
// a restart.
func (f Folder) lastingFiles() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(string(f)), ".", func(name string, entry fs.DirEntry, err error) error {
		passing := strings.HasPrefix(name, databaseName) ||
			slices.Contains([]string{queueName, lockName, doorName}, name) ||
			strings.HasPrefix(name, partialPrefix) ||
			strings.HasPrefix(name, oldPartialPrefix)
		switch {
		case err != nil:
			return err
		case passing && entry.IsDir():
			return fs.SkipDir
		case !passing && entry.Type().IsRegular():
			names = append(names, filepath.FromSlash(name))
		}
		return nil
	})
	return names, err
}

func syncPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Chmod(0o600), file.Sync(), file.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteFile(to, 0o600, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}
