package recordfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

// The files in testdata are never written again: a release's records replay for ever.
func TestRecordsOfEveryFormatVersionReplay(t *testing.T) {
	paths, _ := filepath.Glob("testdata/v*")
	if len(paths) < 3 {
		t.Fatalf("found only %v", paths)
	}
	for _, path := range paths {
		record, err := recordfile.Load(path)
		if err == nil {
			err = builtin.Catalog().Verify(t.Context(), record)
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestARecordAsWindowsSavesIt(t *testing.T) {
	clean, err := os.ReadFile("testdata/v1-failure.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	crlf := strings.ReplaceAll(string(clean), "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{"\ufeff" + crlf, wide} {
		path := filepath.Join(t.TempDir(), "game.jsonl")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if record, err := recordfile.Load(path); err != nil || builtin.Catalog().Verify(t.Context(), record) != nil {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}
