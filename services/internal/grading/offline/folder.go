package offline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/gofrs/flock"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/plain"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// The folders inside a Folder.
const (
	reportsFolder = "reports"
	staffFolder   = "staff"
	recordsFolder = "records"
	sourcesFolder = "sources"
	stateFolder   = ".palestra-grading"
)

// Folder is where a job writes. It is a grading.Store, and keeps the bundles that are played.
type Folder struct {
	root   string
	lock   *flock.Flock
	played atomic.Int64
}

// OpenFolder makes a folder, or takes up one that an earlier job wrote. Only one job
// may have it until Close, or until that job's process ends.
func OpenFolder(root string) (*Folder, error) {
	f := &Folder{root: root}
	if _, err := os.Stat(f.path(stateFolder)); err != nil {
		// A job replaces and removes files with these names, so they must not be the user's.
		for _, name := range append(bookFiles(), reportsFolder, staffFolder, recordsFolder, sourcesFolder) {
			if _, err := os.Lstat(f.path(name)); err == nil {
				return nil, fmt.Errorf(
					"%s is in the way, and grading did not write it: choose a new folder",
					f.path(name),
				)
			}
		}
	}
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, err
	}
	if others, err := os.ReadDir(root); err == nil && len(others) == 0 {
		if err := os.WriteFile(f.path(download.OutputMark), nil, 0o666); err != nil {
			return nil, err
		}
	}
	for _, private := range []string{stateFolder, recordsFolder} {
		if err := os.MkdirAll(f.path(private), 0o700); err != nil {
			return nil, err
		}
	}
	f.lock = flock.New(f.path(stateFolder, "lock"))
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another `palestra grade`: wait for it, or choose another folder", root)
	}
	return f, nil
}

// Close lets another job have the folder.
func (f *Folder) Close() error { return f.lock.Unlock() }

func (f *Folder) path(parts ...string) string { return filepath.Join(f.root, filepath.Join(parts...)) }

func recordFile(key string) string { return key + recordfile.Binary + ".gz" }

// Result implements grading.Store. A result that is damaged, or whose record is gone,
// counts as none, so that its match is played again.
func (f *Folder) Result(_ context.Context, key string) (*matchv1.Result, error) {
	data, err := os.ReadFile(f.path(stateFolder, key+".result"))
	if err == nil {
		_, err = os.Stat(f.path(recordsFolder, recordFile(key)))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	result := new(matchv1.Result)
	damaged := proto.Unmarshal(data, result) != nil || len(result.GetSeats()) == 0
	if damaged {
		return nil, nil
	}
	return result, nil
}

// Save implements grading.Store. The result also gets a file of its own, since it is read
// far more often than the record. That file is written last, so it shows that both are whole.
func (f *Folder) Save(_ context.Context, key string, record *referee.Record) error {
	result, err := proto.Marshal(record.Result)
	if err != nil {
		return err
	}
	if err := recordfile.Save(f.path(recordsFolder, recordFile(key)), record); err != nil {
		return err
	}
	f.played.Add(1)
	return atomicfile.WriteBytes(f.path(stateFolder, key+".result"), 0o600, result)
}

// Played returns how many matches have been saved since the folder was opened.
func (f *Folder) Played() int { return int(f.played.Load()) }

// Bundle returns the bytes of a bundle that is being graded.
func (f *Folder) Bundle(_ context.Context, sum string) ([]byte, error) {
	return os.ReadFile(f.path(stateFolder, sum+".zip"))
}

func (f *Folder) keepBundle(b *bundle.Bundle) error {
	path := f.path(stateFolder, b.Sum()+".zip")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return atomicfile.WriteBytes(path, 0o600, b.Bytes())
}

// prune removes from a folder all but some names.
func prune(folder string, keep map[string]bool) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !keep[entry.Name()] {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// slugs gives out names for folders. They differ even on a file system that ignores case.
type slugs map[string]bool

func (s slugs) of(name string) string {
	const maxBytes = 80
	base := strings.Join(strings.FieldsFunc(plain.Line(name, maxBytes), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	}), "-")
	// IsLocal refuses an empty name, and those that Windows reserves, such as "con".
	if !filepath.IsLocal(base) || strings.HasPrefix(strings.ToLower(base), basePrefix) {
		base = strings.TrimSuffix("student-"+base, "-")
	}
	slug := base
	for n := 2; s[strings.ToLower(slug)]; n++ {
		slug = fmt.Sprint(base, "-", n)
	}
	s[strings.ToLower(slug)] = true
	return slug
}
