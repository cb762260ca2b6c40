package worker

import (
	"context"
	"slices"
	"sync"

	"github.com/palestra-arena/palestra/internal/rpc"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

const maxCachedBytes = 128 << 20

// attemptKey finds, in a match's context, the attempt that gives a right to its files.
type attemptKey struct{}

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

// fileCache keeps the agents' files that were used last, by their hash. They stay in
// memory, where no other submission can read them.
type fileCache struct {
	mu       sync.Mutex
	room     int
	archives map[string][]byte
	order    []string // from the one used longest ago
}

func newFileCache(room int) *fileCache { return &fileCache{room: room, archives: map[string][]byte{}} }

func (c *fileCache) get(sum string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.Index(c.order, sum); i >= 0 {
		c.order = append(slices.Delete(c.order, i, i+1), sum)
	}
	return c.archives[sum]
}

func (c *fileCache) put(sum string, archive []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.archives[sum]; ok {
		return
	}
	c.archives[sum], c.order, c.room = archive, append(c.order, sum), c.room-len(archive)
	for c.room < 0 {
		c.room += len(c.archives[c.order[0]])
		delete(c.archives, c.order[0])
		c.order = c.order[1:]
	}
}
