package process

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/palestra-arena/palestra/internal/plain"
)

const (
	headBytes = 4 << 10
	tailBytes = 12 << 10
	lineBytes = 300
)

// Log keeps the head and the tail of a program's output, however much it writes.
// The zero value is ready, and it is safe for several goroutines.
type Log struct {
	mu         sync.Mutex
	head, tail []byte
	written    int64
}

func (l *Log) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.written += int64(len(data))
	room := min(headBytes-len(l.head), len(data))
	l.head = append(l.head, data[:room]...)
	// Trimming only at twice the size keeps a flood of short writes cheap.
	l.tail = append(l.tail, last(data[room:], tailBytes)...)
	if len(l.tail) > 2*tailBytes {
		l.tail = append(l.tail[:0], last(l.tail, tailBytes)...)
	}
	return len(data), nil
}

// String returns what was kept, as clean text.
func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	tail, gap := last(l.tail, tailBytes), ""
	if missing := l.written - int64(len(l.head)+len(tail)); missing > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", missing)
	}
	text := string(l.head) + gap + string(tail)
	return plain.Lines(text, 3*len(text)) // an invalid byte becomes U+FFFD, which takes three
}

// traceLine matches what Java, Node, Go and C++ print after the message of an error.
var traceLine = regexp.MustCompile(`^\s*$|^\s+(at |\.\.\. \d+ |#\d+ )|^Node\.js v|^(  \w+: .*|})$|` +
	`^goroutine \d+ |^\t\S+:\d+|^(created by .*|[\w./-]+\.\S*\(.*\)|panic\(.*\))$|^\[signal |^exit status \d+$`)

// sanitizerLine matches the line of a sanitizer's report that says what went wrong, and where.
var sanitizerLine = regexp.MustCompile(`(?m)^(SUMMARY: \w+Sanitizer|\S+:\d+:\d+: runtime error): .*`)

// LastLine returns the last line that is not blank, which often names the error. It skips a stack
// trace, and returns the message above it. Of a sanitizer's report, it returns the summary.
func (l *Log) LastLine() string {
	text := l.String()
	if summary := sanitizerLine.FindString(text); summary != "" {
		return plain.Line(summary, lineBytes)
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	message := lines[len(lines)-1]
	for _, line := range slices.Backward(lines) {
		if !traceLine.MatchString(line) {
			message = line
			break
		}
	}
	return plain.Line(strings.TrimSpace(message), lineBytes)
}

func last(data []byte, n int) []byte { return data[max(0, len(data)-n):] }
