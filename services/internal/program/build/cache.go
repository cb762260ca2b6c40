package build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
)

const (
	maxCacheBytes = 1 << 30
	// failureTTL is how long a failed build stays in the cache. It is short because the
	// cause may lie outside the agent's files, as a missing library does.
	failureTTL = 15 * time.Minute
)

// cache keeps each build as one file, KEY.tar or KEY.failed, which appears whole and
// can be read to its end even as it is evicted. So processes share it without locks:
// at worst, two of them build the same thing.
type cache struct {
	folder   string
	maxBytes int64
	now      func() time.Time

	mu       sync.Mutex
	building map[string]chan struct{}
}

func newCache(folder string, maxBytes int64, now func() time.Time) *cache {
	folder = cmp.Or(folder, os.Getenv("PALESTRA_CACHE"))
	if folder == "" {
		if user, err := os.UserCacheDir(); err == nil {
			folder = filepath.Join(user, "palestra", "builds")
		}
	}
	return &cache{folder: folder, maxBytes: maxBytes, now: now, building: map[string]chan struct{}{}}
}

// fetch fills an empty folder with the build of a key. If there is none yet, it has
// build make it in that folder. A *Failure from build is kept as well.
func (c *cache) fetch(ctx context.Context, key, folder string, build func(folder string) error) error {
	if c.folder == "" { // this user has no home
		return build(folder)
	}
	for {
		if err := c.load(key, folder); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		c.mu.Lock()
		done, busy := c.building[key]
		if !busy {
			done = make(chan struct{})
			c.building[key] = done
		}
		c.mu.Unlock()
		if !busy {
			defer c.release(key, done)
			return c.buildAndStore(key, folder, build)
		}
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *cache) release(key string, done chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.building, key)
	close(done)
}

// load returns fs.ErrNotExist if nothing usable is kept for the key.
func (c *cache) load(key, folder string) error {
	path := filepath.Join(c.folder, key)
	if info, err := os.Stat(path + ".failed"); err == nil && c.now().Sub(info.ModTime()) < failureTTL {
		failure := new(Failure)
		if data, err := os.ReadFile(path + ".failed"); err == nil && json.Unmarshal(data, failure) == nil {
			return failure
		}
	}
	file, err := os.Open(path + ".tar")
	if err != nil {
		return fs.ErrNotExist
	}
	defer file.Close()
	_ = os.Chtimes(file.Name(), time.Time{}, c.now()) // only the order of eviction depends on it
	if extract(file, folder) == nil {
		return nil
	}
	_ = tempdir.RemoveAll(folder) // a damaged entry is built again
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	return fs.ErrNotExist
}

func (c *cache) buildAndStore(key, folder string, build func(string) error) error {
	// Another goroutine may have finished this build since the caller looked.
	if err := c.load(key, folder); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(c.folder, 0o700); err != nil {
		return fmt.Errorf("make the cache of builds (PALESTRA_CACHE can move it): %w", err)
	}
	defer c.evict()
	path := filepath.Join(c.folder, key)
	err := build(folder)
	if err == nil {
		err = atomicfile.WriteFile(path+".tar", 0o600, func(w io.Writer) error { return archive(w, folder) })
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		write := func(w io.Writer) error { return json.NewEncoder(w).Encode(failure) }
		if err := atomicfile.WriteFile(path+".failed", 0o600, write); err != nil {
			return err // A full disk may also be why the build failed.
		}
		return failure
	}
	return err
}

// entryName matches entries and their unfinished copies, and no other file of the folder.
var entryName = regexp.MustCompile(`[0-9a-f]{64}\.(tar|failed)|^\.palestra-\d+\.tmp$`)

// evict removes what was used longest ago, until the rest fits.
func (c *cache) evict() {
	entries, _ := os.ReadDir(c.folder) // the next build tries again
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entryName.MatchString(entry.Name()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		total += file.Size()
		if total > c.maxBytes {
			os.Remove(filepath.Join(c.folder, file.Name()))
		}
	}
}
