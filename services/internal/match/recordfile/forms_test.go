package recordfile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

func TestEveryFormReadsBackUnderAnyName(t *testing.T) {
	record := &referee.Record{
		Header: &matchv1.Header{FormatVersion: 1, MatchId: strings.Repeat("7", 300)},
		Result: &matchv1.Result{Steps: 1},
	}
	record.Append(&matchv1.Step{Seat: 1, Check: 9})
	want, _ := record.MarshalBinary()
	for _, name := range []string{"a.jsonl", "a.jsonl.gz", "a.binpb", "a.binpb.gz"} {
		path, renamed := filepath.Join(t.TempDir(), name), filepath.Join(t.TempDir(), "record")
		if err := recordfile.Save(path, record); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		if bytes.Equal(data, want) != (name == "a.binpb") {
			t.Errorf("%s holds %q", name, data)
		}
		for _, kept := range []int{len(data), len(data) - 9} {
			if err := os.WriteFile(renamed, data[:kept], 0o644); err != nil {
				t.Fatal(err)
			}
			if loaded, err := recordfile.Load(renamed); (err == nil) != (kept == len(data)) {
				t.Errorf("%d bytes of %s: %v", kept, name, err)
			} else if err == nil {
				if got, _ := loaded.MarshalBinary(); !bytes.Equal(got, want) {
					t.Errorf("%s reads back as %q", name, got)
				}
			}
		}
	}
}
