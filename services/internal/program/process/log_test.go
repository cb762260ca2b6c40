package process_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/program/process"
)

func TestLogKeepsTheHeadAndTheTail(t *testing.T) {
	var log process.Log
	for n := range 100_000 {
		fmt.Fprintf(&log, "line %05d\n", n)
	}
	text := log.String()
	want := fmt.Sprintf("\n[%d bytes left out]\n", 1_100_000-16<<10)
	if !strings.HasPrefix(text, "line 00000\n") || !strings.Contains(text, want) || len(text) != 16<<10+len(want) {
		t.Errorf("it kept %d bytes, which begin %.30q", len(text), text)
	}
	if got := log.LastLine(); got != "line 99999" {
		t.Errorf("the last line is %q", got)
	}
}
