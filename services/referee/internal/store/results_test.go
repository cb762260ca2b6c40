package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
)

// copyReleasedDatabase returns the path of a copy of the database that the first release wrote.
func copyReleasedDatabase(t *testing.T) string {
	data := must(os.ReadFile("../../../e2e/released/testdata/cd77981/files/palestra-data/palestra.db"))
	path := filepath.Join(t.TempDir(), "palestra.db")
	must(0, os.WriteFile(path, data, 0o600))
	return path
}

func TestErasingFindsTheResultsOfTheReleasedDatabase(t *testing.T) {
	ctx, path := t.Context(), copyReleasedDatabase(t)
	column := func(db querier, query string, args ...any) []string {
		return must(queryAll(ctx, db, scanValue[string], query, args...))
	}
	const results = "SELECT assignment_id || '/' || era || key || hex(result) || hex(record) FROM results "
	old := must(connect(path, writeOptions, 1))
	all := column(old, results+"ORDER BY 1")
	playedBy := map[string][]string{}
	for _, sum := range column(old, "SELECT sha256 FROM uploads") {
		playedBy[sum] = column(old, results+"WHERE ? IN (first_agent, second_agent)", sum)
	}
	must(0, old.Close())

	s := must(Open(ctx, path, builtin.Catalog(), time.Now))
	defer s.Close()
	if migrated := column(s.readers, results+"ORDER BY 1"); len(all) == 0 || !slices.Equal(migrated, all) {
		t.Fatalf("the migration changed the %d results", len(all))
	}
	want := slices.Clone(all)
	for _, m := range must(s.Members(ctx, 1)) {
		must(s.Erase(ctx, Action{Course: 1}, m))
		for sum, played := range playedBy {
			if s.HasUpload(ctx, sum) != nil {
				want = slices.DeleteFunc(want, func(result string) bool { return slices.Contains(played, result) })
			}
		}
		if got := column(s.readers, results+"ORDER BY 1"); !slices.Equal(got, want) {
			t.Errorf("after erasing %s there are %d results, want %d", m.Token, len(got), len(want))
		}
	}
	if len(want) == len(all) {
		t.Error("no student had a result")
	}
}

func TestAResultIsPrunedWithTheFilesOfAnySeat(t *testing.T) {
	ctx, now := t.Context(), time.Now()
	s := must(Open(ctx, filepath.Join(t.TempDir(), "palestra.db"), gametest.Catalog(), func() time.Time { return now }))
	defer s.Close()
	must(0, s.AddCourse(ctx, Action{}, Course{Name: "ai", Secret: []byte{1}}))
	must(0, s.Publish(ctx, Action{Course: 1}, "lab", Terms{}, &Files{Zip: []byte{1}}))
	set := ResultSet{Assignment: 1}

	// Each letter is an upload, and "a" is the oldest.
	for _, letter := range "abcd" {
		must(0, s.AddUpload(ctx, strings.Repeat(string(letter), 64), "", []byte{1}))
		now = now.Add(time.Hour)
	}
	tables := []string{"abc", "bca", "bcda", "aa", "bcd", "bb"}
	for _, table := range tables {
		spec := new(matchv1.Spec)
		for _, letter := range table {
			spec.Seats = append(spec.Seats, &matchv1.Seat{Agent: "files:" + strings.Repeat(string(letter), 64)})
		}
		record := &referee.Record{Header: &matchv1.Header{Spec: spec}, Result: &matchv1.Result{Steps: 1}}
		must(0, s.SaveResult(ctx, set, table, record, false))
	}
	must(0, s.Prune(ctx, now.Add(-3*time.Hour-time.Minute)))

	left := slices.DeleteFunc(tables, func(key string) bool { return must(s.Result(ctx, set, key)) == nil })
	if got := fmt.Sprint(left); got != "[bcd bb]" {
		t.Errorf("the results that are left are %s", got)
	}
}
