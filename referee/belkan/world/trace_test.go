package world

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/referee/belkan"
)

// TestTraces replays whole matches from the course's engine. Each line of a trace
// must be what this world prints in its place.
func TestTraces(t *testing.T) {
	paths, err := filepath.Glob(corpus.Path("belkan/traces/*.trace.gz"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no traces: %v", err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".trace.gz")
		t.Run(name, func(t *testing.T) {
			var mapName string
			var seed uint32
			var rules belkan.Ruleset
			_, err := fmt.Sscanf(strings.ReplaceAll(name, "-", " "), "%s seed%d %s", &mapName, &seed, &rules)
			if err != nil {
				t.Fatal(err)
			}
			terrain, err := NewMap(corpus.MapRows(t, corpus.Path("belkan/maps/"+mapName+".map")))
			if err != nil {
				t.Fatal(err)
			}
			w, err := New(terrain, rules, CourseDice(seed))
			if err != nil {
				t.Fatal(err)
			}
			followTrace(t, w, readTrace(t, path))
		})
	}
}

// readTrace returns the lines of a trace by their first word, without it.
func readTrace(t testing.TB, path string) map[string][]string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	trace := map[string][]string{}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		kind, rest, _ := strings.Cut(lines.Text(), " ")
		trace[kind] = append(trace[kind], rest)
	}
	return trace
}

func followTrace(t *testing.T, w *World, trace map[string][]string) {
	var entities []string
	for _, e := range w.Entities() {
		entities = append(entities, fmt.Sprintf("%c %d %d", e.Kind, e.Row, e.Column))
	}
	if !slices.Equal(entities, trace["entity"]) {
		t.Fatalf("set-up:\n got %q\nwant %q", entities, trace["entity"])
	}

	for n, want := range trace["step"] {
		action, err := belkan.ParseAction(strings.Fields(want)[11])
		if err != nil {
			t.Fatal(err)
		}
		seen, player := traceObservation(w.Look()), w.Player()
		got := fmt.Sprintf("%d %s %v %d %d %v", n, seen, action, player.Row, player.Column, player.Heading)
		if got != want {
			t.Fatalf("step:\n got %s\nwant %s", got, want)
		}
		if err := w.Act(action); err != nil {
			t.Fatal(err)
		}
	}
	if w.Steps() != belkan.Steps {
		t.Fatalf("the trace has %d steps", w.Steps())
	}

	sheet := belkan.NewSheet(w.Map().Size())
	for row, letters := range trace["sheet"] {
		sheet.SetRun(belkan.Run{Start: belkan.Cell{Row: row}, Letters: letters})
	}
	if got := fmt.Sprintf("%d %.6f", w.Missions(), w.Map().Percent(sheet, w.rules)); got != trace["result"][0] {
		t.Errorf("result %s, want %s", got, trace["result"][0])
	}
}

func traceObservation(seen *belkan.Observation) string {
	gps := belkan.Cell{Row: -1, Column: -1}
	if seen.HasGPS {
		gps = seen.GPS
	}
	gifts := []string{}
	for _, gift := range seen.Gifts {
		gifts = append(gifts, fmt.Sprintf("%d,%d", gift.Row, gift.Column))
	}
	if len(gifts) == 0 {
		gifts = []string{"-"}
	}
	digit := map[bool]int{true: 1}
	return fmt.Sprintf(
		"%d %c %c %d %d %d %d %s %s %s",
		seen.Life,
		seen.Hand,
		seen.Backpack,
		digit[seen.Collision],
		digit[seen.Reset],
		gps.Row,
		gps.Column,
		seen.Terrain[:],
		seen.Surface[:],
		strings.Join(gifts, ";"),
	)
}
