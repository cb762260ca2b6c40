//go:build !linux

package seat

import (
	"bufio"
	"io"
	"os"
	"time"
)

// unreadBytes returns how much a pipe holds. Only Linux tells that to the writer.
func unreadBytes(*os.File) (count int, known bool) { return 0, false }

// outputPipe is the reading end of a program's stdout. A pipe takes no deadline on Windows, so a
// goroutine waits for its next byte.
type outputPipe struct {
	io.Closer
	*bufio.Reader
	filled chan struct{} // nil unless that goroutine has been started
}

// newOutputPipe also returns the end that the program writes to.
func newOutputPipe() (*outputPipe, *os.File, error) {
	reader, writer, err := os.Pipe()
	return &outputPipe{Closer: reader, Reader: bufio.NewReader(reader)}, writer, err
}

// await waits until a Read would return at once, or for limit. It reports whether one would.
// Read may be called only after it has reported true.
func (p *outputPipe) await(limit time.Duration) bool {
	if p.filled == nil {
		filled := make(chan struct{})
		p.filled = filled
		go func() {
			defer close(filled)
			_, _ = p.Peek(1) // the Read that follows meets any error again
		}()
	}
	select {
	case <-p.filled:
		p.filled = nil
		return true
	case <-time.After(limit):
		return false
	}
}
