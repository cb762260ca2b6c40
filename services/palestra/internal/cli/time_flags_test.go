package cli

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
)

func TestTimeFlagsReadAsInFiles(t *testing.T) {
	var flags struct {
		Lease time.Duration `default:"10s"`
		Bank  []time.Duration
	}
	parser := kong.Must(&flags, timeFlags())
	if _, err := parser.Parse(strings.Fields("--lease 1d --bank 1.5 --bank 0,2m")); err != nil {
		t.Fatal(err)
	}
	if want := []time.Duration{1500 * time.Millisecond, 0, 2 * time.Minute}; flags.Lease != 24*time.Hour ||
		!slices.Equal(flags.Bank, want) {
		t.Errorf("got %+v", flags)
	}
	for line, want := range map[string]string{
		"--bank=1,5s": "write one time as 1.5s", "--bank=1,5": "write one time as 1.5s",
		"--bank=soon": "expected a time", "--lease=-1s": "expected a time",
	} {
		if _, err := parser.Parse([]string{line}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", line, err, want)
		}
	}
}
