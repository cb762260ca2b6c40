package console

import (
	"bytes"
	"io"
	"sync"

	"github.com/palestra-arena/palestra/internal/plain"
)

const (
	maxLabelBytes = 24
	// maxEchoBytes spares a terminal, or a disk, the output of an endless loop.
	maxEchoBytes = 64 << 20
)

// Echo returns a writer that shows what an agent prints, each line under its name.
func (c *Console) Echo(name string) io.Writer {
	return &labelled{out: c.Err, label: "[" + plain.Line(name, maxLabelBytes) + "] "}
}

// labelled passes text on as it comes, without waiting for the end of a line.
type labelled struct {
	out   io.Writer
	label string

	mu      sync.Mutex
	midLine bool
	shown   int
}

func (l *labelled) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shown > maxEchoBytes {
		return len(data), nil
	}
	var text []byte
	for line := range bytes.Lines(data) {
		if !l.midLine {
			text = append(text, l.label...)
		}
		text = append(text, plain.Lines(string(line), 3*len(line))...)
		l.midLine = line[len(line)-1] != '\n'
	}
	if l.shown += len(text); l.shown > maxEchoBytes {
		text = append(text, "\n"+l.label+"(the rest is not shown)\n"...)
	}
	_, _ = l.out.Write(text) // a closed terminal is no reason to stop the agent
	return len(data), nil
}
