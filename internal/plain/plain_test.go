package plain_test

import (
	"testing"

	"github.com/palestra-arena/palestra/internal/plain"
)

func TestCleaning(t *testing.T) {
	for _, c := range []struct {
		text        string
		limit       int
		line, lines string
	}{
		{"a\r\n\tb", 10, "a   b", "a\n\tb"},
		{"\x1b[2Jcaf\xe9", 20, "\ufffd[2Jcaf\ufffd", "\ufffd[2Jcaf\ufffd"},
		{"ñandú", 6, "ñand", "ñand"},
	} {
		if got := plain.Line(c.text, c.limit); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.text, got, c.line)
		}
		if got := plain.Lines(c.text, c.limit); got != c.lines {
			t.Errorf("Lines(%q) = %q, want %q", c.text, got, c.lines)
		}
	}
}
