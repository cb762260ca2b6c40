package console

import (
	"bytes"
	"io"
	"sync"

	"github.com/palestra-arena/palestra/internal/plain"
)

const (
	maxLabelBytes = 24
	// maxEchoBytes limits what is shown, in case an agent prints in an endless loop.
	maxEchoBytes = 64 << 20
)

// Echo returns a writer that shows what an agent prints, each line under its name.
func (c *Console) Echo(name string) io.Writer {
	return &prefixWriter{out: c.Err, label: "[" + plain.Line(name, maxLabelBytes) + "] "}
}

// prefixWriter puts a label before each line. It passes text on at once,
// without waiting for the end of a line.
type prefixWriter struct {
	out   io.Writer
	label string

	mu      sync.Mutex
	midLine bool
	shown   int
}

func (w *prefixWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.shown > maxEchoBytes {
		return len(data), nil
	}
	var text []byte
	for line := range bytes.Lines(data) {
		if !w.midLine {
			text = append(text, w.label...)
		}
		text = append(text, plain.Lines(string(line), 3*len(line))...)
		w.midLine = line[len(line)-1] != '\n'
	}
	w.shown += len(text)
	if w.shown > maxEchoBytes {
		text = append(text, "\n"+w.label+"(the rest is not shown)\n"...)
	}
	_, _ = w.out.Write(text) // a closed terminal is no reason to stop the agent
	return len(data), nil
}
