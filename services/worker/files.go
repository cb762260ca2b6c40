package worker

import (
	"context"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/palestra-arena/palestra/internal/rpc"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

const maxCachedBytes = 128 << 20

// attemptKey is the context key of a match's attempt, which authorizes the download of its files.
type attemptKey struct{}

// fetchFiles returns the bundle with the given hash, from the cache or else from the referee.
func (w *worker) fetchFiles(ctx context.Context, sum string) ([]byte, error) {
	if archive := w.files.get(sum); archive != nil {
		return archive, nil
	}
	attempt, _ := ctx.Value(attemptKey{}).(string)
	archive, err := remote.Persist(ctx, nil, func() ([]byte, error) {
		stream, err := w.client.FetchFiles(ctx, &refereev1.FetchFilesRequest{Attempt: attempt, Sha256: sum})
		if err != nil {
			return nil, err
		}
		return rpc.Gather(bundle.MaxBytes, stream.Recv)
	})
	if err == nil {
		w.files.put(sum, archive)
	}
	return archive, err
}

// fileCache keeps the most recently used bundles by their hash, up to a total size. They stay in
// memory, where no other submission can read them.
type fileCache struct {
	mu        sync.Mutex
	freeBytes int
	archives  *simplelru.LRU[string, []byte]
}

func newFileCache(maxBytes int) *fileCache {
	// The library limits only the number of entries, so put enforces the limit on bytes.
	archives, _ := simplelru.NewLRU[string, []byte](math.MaxInt, nil) // the size is valid
	return &fileCache{freeBytes: maxBytes, archives: archives}
}

// get returns nil if the bundle is not in the cache.
func (c *fileCache) get(sum string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	archive, _ := c.archives.Get(sum)
	return archive
}

func (c *fileCache) put(sum string, archive []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.archives.Contains(sum) {
		return
	}
	c.archives.Add(sum, archive)
	c.freeBytes -= len(archive)
	for c.freeBytes < 0 {
		_, oldest, _ := c.archives.RemoveOldest()
		c.freeBytes += len(oldest)
	}
}
