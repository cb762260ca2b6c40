package grading_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/property"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

const secret = "secret: 0123456789abcdef0123456789abcdef\n"

func load(t *testing.T, visible, hidden string) *assignment.Assignment {
	t.Helper()
	a, err := assignment.Load(
		builtin.Catalog(),
		fstest.MapFS{assignment.File: {Data: []byte(visible)}, assignment.HiddenFile: {Data: []byte(secret + hidden)}},
	)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// stage is a store, and a player whose results a test scripts.
type stage struct {
	script func(spec *matchv1.Spec, seat int) *matchv1.SeatResult // nil is our failure

	mu     sync.Mutex
	played []*matchv1.Spec
	saved  sync.Map
}

func (s *stage) grader() *grading.Grader { return &grading.Grader{Player: s, Store: s} }

func (s *stage) Play(_ context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.played = append(s.played, spec)
	result := &matchv1.Result{Steps: 10}
	for i := range spec.GetSeats() {
		seat := s.script(spec, i)
		if seat == nil {
			return nil, errors.New("the disk is full")
		}
		result.Seats = append(result.Seats, seat)
	}
	return &referee.Record{Result: result}, nil
}

func (s *stage) Result(_ context.Context, key string) (*matchv1.Result, error) {
	saved, _ := s.saved.Load(key)
	result, _ := saved.(*matchv1.Result)
	return result, nil
}

func (s *stage) Save(_ context.Context, key string, record *referee.Record) error {
	s.saved.Store(key, record.Result)
	return nil
}

func mapped(status string, percent float64) *matchv1.SeatResult {
	return &matchv1.SeatResult{
		Status:  status,
		Metrics: map[string]float64{"map_percent": percent, "missions": percent / 10},
	}
}

func always(result *matchv1.SeatResult) *stage {
	return &stage{script: func(*matchv1.Spec, int) *matchv1.SeatResult { return result }}
}

func grade(t *testing.T, g *grading.Grader, a *assignment.Assignment, agent string) grading.Report {
	t.Helper()
	report, err := g.Grade(t.Context(), a, grading.Submission{Agent: agent}, grading.Options{})
	if err != nil {
		t.Error(err)
	}
	return report
}

func scores(r grading.Report) (points []float64) {
	for _, c := range r.Cases {
		points = append(points, c.Score)
	}
	return points
}

func TestWhatAFailureScores(t *testing.T) {
	a := load(t, `{game: belkan, on_crash: zero, cases: [
		{points: 10, maps: meadow30}, {points: 10, maps: meadow30, on_crash: partial, on_timeout: zero}]}`, "")
	for status, want := range map[string][]float64{"ok": {4, 4}, "timeout": {4, 0}, "crashed": {0, 4}, "limit": {0, 4}} {
		report := grade(t, always(mapped(status, 40)).grader(), a, "ana")
		if !reflect.DeepEqual(scores(report), want) || report.Status != status {
			t.Errorf("%s: got %v and the status %s", status, scores(report), report.Status)
		}
	}
}

func TestAClassSharesItsReferenceAndCasesShareMatches(t *testing.T) {
	a := load(t, `{game: belkan, cases: [{points: 6, maps: meadow30, seeds: [1, 2]},
		{points: 4, maps: meadow30, seeds: [1, 2], metric: missions, reference: astar}]}`, "")
	s := &stage{script: func(spec *matchv1.Spec, _ int) *matchv1.SeatResult {
		if spec.GetSeats()[0].GetAgent() == "astar" {
			return mapped("ok", 80)
		}
		return mapped("ok", 20*float64(spec.GetSeed()))
	}}
	g := s.grader()
	var class sync.WaitGroup
	for student := range 5 {
		class.Go(func() {
			report := grade(t, g, a, fmt.Sprint("student", student))
			if !reflect.DeepEqual(scores(report), []float64{1.8, 1.5}) ||
				!strings.Contains(report.Cases[1].Explanation, "37.5% of the reference agent's 8") {
				t.Errorf("got %+v", report.Cases)
			}
		})
	}
	if class.Wait(); len(s.played) != 2*5+2 {
		t.Errorf("%d matches were played", len(s.played))
	}
}

func TestAChangePlaysOnlyWhatItAffects(t *testing.T) {
	const before = "{game: knights, limits: {move_time: 1s}, cases: [{points: 5, opponents: [greedy, random]}]}"
	s := always(mapped("ok", 0))
	g := s.grader()
	for _, change := range []struct {
		from, to, agent, version string
		plays                    int
	}{
		{"", "", "ana", "", 4}, {"", "", "ana", "", 0},
		{"points: 5", "name: New, metric: wins, points: 9", "ana", "", 0},
		{"points: 5", "points: 5, games: 3", "ana", "", 2},
		{"random", "mcts", "ana", "", 2}, {"", "", "ana", "2", 2},
		{"1s", "2s", "ana", "", 4}, {"1s", "1s, memory: 64", "ana", "", 4}, {"", "", "ana2", "", 4},
	} {
		s.played, g.BuiltIns = nil, []agent.Definition{
			{Name: "greedy", Version: change.version, Games: []string{"knights"}},
		}
		if grade(
			t,
			g,
			load(t, strings.Replace(before, change.from, change.to, 1), ""),
			change.agent,
		); len(
			s.played,
		) != change.plays {
			t.Errorf("%+v played %d", change, len(s.played))
		}
	}
}

func TestTheBudgetGivesOneMarkOnAnyNumberOfCores(t *testing.T) {
	a := load(
		t,
		"{game: belkan, limits: {budget: 10s}, cases: [{points: 8, maps: meadow30, seeds: [1, 2, 3, 4, 5, 6, 7, 8]}]}",
		"",
	)
	property.Check(t, func(t *rapid.T) {
		times := rapid.SliceOfN(rapid.IntRange(0, 6), 8, 8).Draw(t, "seconds")
		cores := rapid.IntRange(1, 8).Draw(t, "cores")
		want := 0
		for spent := 0; want < 8 && spent < 10; want++ {
			spent += times[want]
		}
		s := &stage{script: func(spec *matchv1.Spec, _ int) *matchv1.SeatResult {
			result := mapped("ok", 100)
			result.ThinkSeconds = float64(times[spec.GetSeed()-1])
			return result
		}}
		report, err := s.grader().Grade(t.Context(), a, grading.Submission{Agent: "ana"}, grading.Options{Cores: cores})
		if err != nil || report.Score != float64(want) || (report.Status == grading.StatusOverBudget) != (want < 8) ||
			cores == 1 && len(s.played) != want {
			t.Fatalf("got %g (%s) from %d matches, want %d: %v", report.Score, report.Status, len(s.played), want, err)
		}
	})
}

func TestOurFailureIsNeverAMark(t *testing.T) {
	a := load(t, "{game: knights, cases: [{points: 1, opponents: greedy}]}", "")
	opponentCrashes := &stage{script: func(spec *matchv1.Spec, seat int) *matchv1.SeatResult {
		if spec.GetSeats()[seat].GetAgent() == "greedy" {
			return mapped("crashed", 0)
		}
		return &matchv1.SeatResult{Status: "ok", Outcome: "win"}
	}}
	for want, s := range map[string]*stage{"the disk is full": always(nil), "own agent failed": opponentCrashes} {
		if _, err := s.grader().
			Grade(t.Context(), a, grading.Submission{Agent: "ana"}, grading.Options{}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		for range s.saved.Range {
			t.Errorf("%s, and a result was saved", want)
		}
	}
}

func TestWhatCannotBePlayedSaysWhyOnce(t *testing.T) {
	a := load(
		t,
		"{game: belkan, languages: cpp, required: [jugador.hpp]}",
		"cases: [{points: 3, maps: meadow30, seeds: [1, 2, 3]}]",
	)
	for want, submission := range map[string]grading.Submission{
		"must be cpp, and it is go": {Agent: "a", Language: "go", Files: []string{"jugador.hpp"}},
		"not here: jugador.hpp":     {Agent: "a", Language: "cpp", Files: []string{"jugador.cpp"}},
		"expected ';'":              {Agent: "a", Language: "cpp", Files: []string{"p2/JUGADOR.HPP"}},
	} {
		s := always(&matchv1.SeatResult{Status: "build_failed", Cause: "expected ';'"})
		report, err := s.grader().Grade(t.Context(), a, submission, grading.Options{})
		seen := report.For(grading.BeforeRelease)
		if err != nil || !strings.Contains(seen.Problem.Cause, want) || report.MaxScore != 3 || len(s.played) > 1 {
			t.Errorf("got %+v after %d matches, want %q: %v", seen.Problem, len(s.played), want, err)
		}
	}
}

// Two agents that differ in all but their points on a hidden case must look the same.
func TestAStudentLearnsOnlyThePointsOfAHiddenCase(t *testing.T) {
	seen := func(name string, hidden *matchv1.SeatResult, audience grading.Audience) string {
		a := load(
			t,
			"{game: belkan, cases: [{points: 4, maps: meadow30}]}",
			"cases: [{name: "+name+", points: 6, maps: [{size: 20}], thresholds: {50: 6}}]",
		)
		s := &stage{script: func(spec *matchv1.Spec, _ int) *matchv1.SeatResult {
			if spec.GetSeed() == 0 {
				return hidden
			}
			return mapped("ok", 50)
		}}
		report := grade(
			t,
			s.grader(),
			a,
			"ana",
		).Adjusted(grading.Adjustment{Kind: grading.Penalty, Value: 10}, grading.Adjustment{Kind: grading.Add, Value: 1})
		if want := map[grading.Audience]float64{grading.BeforeRelease: 1.8, grading.AfterRelease: 8.2}[audience]; hidden.GetMetrics()["map_percent"] >= 50 &&
			report.For(audience).Score != want {
			t.Errorf("audience %d sees the mark %g, want %g", audience, report.For(audience).Score, want)
		}
		text, _ := json.Marshal(report.For(audience))
		return string(text)
	}
	telling := mapped("crashed", 77)
	telling.Cause, telling.Log, telling.ThinkSeconds = "I saw a lake", "TTAAT", 3
	a, b := seen("Lakes", telling, grading.AfterRelease), seen("Maze", mapped("ok", 60), grading.AfterRelease)
	if a != b {
		t.Errorf("after release:\n%s\n%s", a, b)
	}
	a, b = seen("Lakes", telling, grading.BeforeRelease), seen("Maze", mapped("ok", 0), grading.BeforeRelease)
	if a != b {
		t.Errorf("before release:\n%s\n%s", a, b)
	}
}

func TestAStoredReportReadsBack(t *testing.T) {
	report := grade(
		t,
		always(mapped("ok", 40)).grader(),
		load(t, "{game: belkan, cases: [{points: 10, maps: meadow30}]}", ""),
		"ana",
	)
	data, _ := json.Marshal(report)
	if again, err := grading.ParseReport(data); err != nil || !reflect.DeepEqual(again, report) {
		t.Errorf("got %+v, %v", again, err)
	}
	if _, err := grading.ParseReport([]byte(`{"version": 2}`)); err == nil {
		t.Error("a later version was read")
	}
	for value, want := range map[float64]float64{-9: 0, 1.5: 5.5, 9: 10} {
		if got := report.Adjusted(grading.Adjustment{Kind: grading.Add, Value: value}).Score; got != want {
			t.Errorf("adding %g gives %g", value, got)
		}
	}
}

func TestTheTournamentGivesPointsByRank(t *testing.T) {
	// An agent is a number, and the higher one wins.
	script := func(spec *matchv1.Spec, seat int) *matchv1.SeatResult {
		seats := spec.GetSeats()
		own, _ := strconv.Atoi(seats[seat].GetAgent())
		other, _ := strconv.Atoi(seats[len(seats)-1-seat].GetAgent())
		result := mapped("ok", float64(own))
		result.Outcome = map[bool]string{true: "win", false: "loss"}[own > other]
		return result
	}
	for text, want := range map[string][]float64{
		"{game: knights, tournament: {points: 8, format: round-robin}}":          {4, 0, 8, 2, 6},
		"{game: knights, tournament: {points: 8, ranks: {1: 8, 3: 5}}}":          {5, 0, 8, 0, 5},
		"{game: belkan, tournament: {points: 8, maps: meadow30, seeds: [1, 2]}}": {4, 0, 8, 2, 6},
	} {
		g, tournament := (&stage{script: script}).grader(), load(t, text, "").Tournament
		cases, err := g.Rank(t.Context(), tournament, []string{"20", "", "40", "10", "30"}, grading.Options{Cores: 3})
		if got := scores(grading.Report{Cases: cases}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
		alone, err := g.Rank(t.Context(), tournament, []string{"10"}, grading.Options{})
		if err != nil || alone[0].Score != 8 {
			t.Errorf("%s: one alone gets %+v, %v", text, alone, err)
		}
	}
}

func TestATournamentAloneStillFindsAFailedBuild(t *testing.T) {
	broken := func(spec *matchv1.Spec, seat int) *matchv1.SeatResult {
		if spec.GetSeats()[seat].GetAgent() == "broken" {
			return &matchv1.SeatResult{Status: referee.StatusBuildFailed}
		}
		return mapped("ok", 0)
	}
	for _, text := range []string{"{game: knights, tournament: {points: 8}}", "{game: belkan, tournament: {points: 8, maps: meadow30}}"} {
		a := load(t, text, "")
		report, err := (&stage{script: broken}).grader().
			Grade(t.Context(), a, grading.Submission{Agent: "broken"}, grading.Options{})
		if err != nil || report.Status != referee.StatusBuildFailed || a.MaxScore() != 8 {
			t.Errorf("%s: got %+v of %g points, %v", text, report, a.MaxScore(), err)
		}
	}
}
