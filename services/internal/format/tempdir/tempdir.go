// Package tempdir makes temporary folders that can be cleaned up even after their program is killed.
//
// Beside each folder is a lock file, which its owner holds. The operating system releases the lock
// when the owner ends for any reason, so Sweep can find the folders that nobody uses.
package tempdir

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

var lockName = regexp.MustCompile(`^palestra-[a-z]+-\d+\.lock$`)

// Dir is a temporary folder that only this user can open.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes a folder in parent. Its name is "palestra-", the purpose, "-" and a number.
// The purpose is one word in lower case.
func New(parent, purpose string) (*Dir, error) {
	const attempts = 10
	for range attempts {
		file, err := os.CreateTemp(parent, "palestra-"+purpose+"-*"+lockSuffix)
		if err != nil {
			return nil, err
		}
		file.Close()
		// Until the file is locked, another program's Sweep may take it for a stale one.
		dir, err := claim(file.Name())
		if err != nil {
			os.Remove(file.Name())
			return nil, fmt.Errorf("lock a temporary folder (TMPDIR can move it): %w", err)
		}
		if dir == nil {
			continue
		}
		if err := os.Mkdir(dir.Path, 0o700); err != nil {
			dir.release()
			return nil, err
		}
		return dir, nil
	}
	return nil, fmt.Errorf("make a temporary folder in %s: other programs keep removing it", parent)
}

// claim takes a folder's lock. It returns nil if the lock is held, or its file is gone.
func claim(lockPath string) (*Dir, error) {
	lock := flock.New(lockPath, flock.SetFlag(os.O_RDWR))
	locked, err := lock.TryLock()
	if _, missing := os.Lstat(lockPath); missing != nil {
		return nil, lock.Close()
	}
	if !locked {
		return nil, err
	}
	return &Dir{Path: strings.TrimSuffix(lockPath, lockSuffix), lock: lock}, nil
}

// Remove removes the folder and all that is in it.
func (d *Dir) Remove() error {
	err := RemoveAll(d.Path)
	if err != nil {
		_ = d.lock.Close() // the lock file stays, so that a later Sweep tries again
		return err
	}
	d.release()
	return nil
}

func (d *Dir) release() {
	_ = d.lock.Close() // first, since Windows cannot remove a file that is open
	os.Remove(d.lock.Path())
}

// Sweep removes the folders in parent whose owners have ended. It leaves what it may not
// remove.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !lockName.MatchString(entry.Name()) {
			continue
		}
		if stale, _ := claim(filepath.Join(parent, entry.Name())); stale != nil {
			_ = stale.Remove()
		}
	}
}

// RemoveAll removes a folder even if a program has made parts of it read-only.
func RemoveAll(folder string) error {
	err := os.RemoveAll(folder)
	if info, missing := os.Lstat(folder); missing != nil || !info.IsDir() {
		return err
	}
	_ = os.Chmod(folder, 0o700)
	if root, err := os.OpenRoot(folder); err == nil {
		_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = root.Chmod(name, 0o700)
			}
			return nil
		})
		root.Close()
	}
	return os.RemoveAll(folder)
}
