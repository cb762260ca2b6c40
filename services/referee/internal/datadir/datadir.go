// Package datadir is the layout of a referee service's data folder.
package datadir

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
)

// Folder is the path of a data folder.
type Folder string

const (
	databaseName = "palestra.db"
	queueName    = "queue"
	lockName     = "lock"
	doorName     = "door.json"
)

// ErrInUse is returned for a folder that another process has open.
var ErrInUse = errors.New("another Palestra is using it")

// Database returns the path of the database.
func (f Folder) Database() string { return f.path(databaseName) }

// Queue returns the path of the embedded queue's folder.
func (f Folder) Queue() string { return f.path(queueName) }

// Certificate returns the path of the certificate that the server made for itself.
func (f Folder) Certificate() string { return f.path("certificate.pem") }

// Key returns the path of that certificate's key.
func (f Folder) Key() string { return f.path("key.pem") }

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

// Check returns an error unless the folder has been used as a data folder.
func (f Folder) Check() error {
	if _, err := os.Stat(f.Database()); err != nil {
		return fmt.Errorf(
			"%s is not a data folder, since it has no %s: name the right one with --data",
			f,
			databaseName,
		)
	}
	return nil
}

// Lock creates the folder if need be, and keeps other processes out until unlock is
// called or this one dies.
func (f Folder) Lock() (unlock func(), err error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(f.path(lockName))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = ErrInUse
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder %s: %w", f, err)
	}
	// The folder may be older and more open than we would make it. SQLite gives its
	// other files the database's mode.
	database, err := os.OpenFile(f.Database(), os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	database.Close()
	os.Remove(f.path(doorName)) // of a process that was killed
	return func() {
		os.Remove(f.path(doorName))
		_ = lock.Unlock() // exiting would do it too
	}, nil
}

// Door is how a command on this machine reaches the process that has the folder open,
// as an admin. Whoever can read it could read the database anyway, and its token
// lasts only as long as that process.
type Door struct {
	Address string `json:"address"`
	Token   string `json:"token"`
}

// SetDoor tells other processes of the door.
func (f Folder) SetDoor(door Door) error {
	text, err := json.Marshal(door)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(f.path(doorName), 0o600, text)
}

// Door returns the door of the process that has the folder open.
func (f Folder) Door() (door Door, err error) {
	text, err := os.ReadFile(f.path(doorName))
	if err == nil {
		err = json.Unmarshal(text, &door)
	}
	return door, err
}
