package overrides_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/grading/overrides"
)

func read(t *testing.T, policy late.Policy, text string) (overrides.File, error) {
	path := filepath.Join(t.TempDir(), "overrides.yaml")
	if err := os.WriteFile(path, []byte("students:\n  - student: ana@example.edu\n  - "+text), 0o644); err != nil {
		t.Fatal(err)
	}
	return overrides.Read(path, &assignment.Assignment{Late: policy, Cases: []assignment.Case{{Points: 10}}})
}

func TestAdjustmentsComeInOrder(t *testing.T) {
	f, err := read(
		t,
		late.Policy{PerDay: 10},
		"{student: bea, add: -1, penalty: 5, late: 1d 6h, reason: Agreed, files: new/bea.zip}",
	)
	if err != nil {
		t.Fatal(err)
	}
	want := []grading.Adjustment{
		{Kind: grading.Penalty, Value: 5, Reason: "Agreed"},
		{Kind: grading.Add, Value: -1, Reason: "Agreed"},
	}
	if bea := f.Students[1]; !reflect.DeepEqual(bea.Adjustments, want) || !filepath.IsAbs(bea.Files) ||
		*bea.Late != 30*time.Hour ||
		f.Students[0].Late != nil {
		t.Errorf("got %+v", f.Students)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"{add: 1}":                              "say whose",
		"{student: b, late: 2}":                 "2 needs a unit, as in 2s or 2d",
		"{student: b, late: 2d}":                "does not say what lateness costs",
		"{student: b, score: 11}":               "from 0 to 10",
		"{student: b, score: 1, add: 1}":        "final mark",
		"{student: b, penalty: -5}":             "percentage",
		"{student: b, files: x, submission: y}": "not both",
	} {
		_, err := read(t, late.Policy{}, text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "overrides.yaml:3:") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
