package grading_test

import (
	"errors"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
)

const oneMatch = "{game: belkan, cases: [{points: 1, maps: meadow30}]}"

func TestWhichTimeoutsArePlayedAgain(t *testing.T) {
	a := load(t, oneMatch, "")
	for name, c := range map[string]struct {
		result *matchv1.SeatResult
		tries  int
	}{
		"a confined sleeper":    {&matchv1.SeatResult{Sandbox: "landlock", ThinkSeconds: 5}, 1},
		"an unconfined sleeper": {&matchv1.SeatResult{Sandbox: "none", ThinkSeconds: 5}, 2},
		"an unconfined loop":    {&matchv1.SeatResult{Sandbox: "none", ThinkSeconds: 5, CpuSeconds: 5}, 1},
	} {
		c.result.Status = "timeout"
		s := always(c.result)
		if report := grade(t, s.grader(), a, "ana"); len(s.played) != c.tries || report.Status != "timeout" {
			t.Errorf("%s: %d tries, and the status %s", name, len(s.played), report.Status)
		}
	}
}

func TestAResultInDoubtIsPlayedAgainAndNeverKept(t *testing.T) {
	a := load(t, oneMatch, "")
	for _, status := range []string{"timeout", "no_start", "ok"} {
		s := new(stage)
		s.script = func(*matchv1.Spec, int) *matchv1.SeatResult {
			if len(s.played) <= 3 {
				return &matchv1.SeatResult{Status: status, Starved: true}
			}
			return mapped("ok", 100)
		}
		_, err := s.grader().Grade(t.Context(), a, grading.Submission{Agent: "ana"}, grading.Options{})
		if !errors.Is(err, batch.ErrBusy) || len(s.played) != 2 {
			t.Errorf("%s: after %d tries, got %v", status, len(s.played), err)
		}
		if report := grade(t, s.grader(), a, "ana"); report.Score != 1 || len(s.played) != 4 {
			t.Errorf("%s: the second run gives %g, after %d tries in all", status, report.Score, len(s.played))
		}
	}
}

func TestAWinOverAStarvedOpponentIsNoMark(t *testing.T) {
	a := load(t, "{game: knights, cases: [{points: 1, opponents: mcts}]}", "")
	s := &stage{script: func(spec *matchv1.Spec, seat int) *matchv1.SeatResult {
		if spec.GetSeats()[seat].GetAgent() == "mcts" {
			return &matchv1.SeatResult{Status: "ok", Outcome: "loss", Starved: true}
		}
		return &matchv1.SeatResult{Status: "ok", Outcome: "win"}
	}}
	_, err := s.grader().Grade(t.Context(), a, grading.Submission{Agent: "ana"}, grading.Options{})
	if !errors.Is(err, batch.ErrBusy) {
		t.Errorf("got %v", err)
	}
}

// The first release stored such results.
func TestAStoredResultInDoubtIsPlayedAgain(t *testing.T) {
	a := load(t, oneMatch, "")
	s := always(mapped("ok", 100))
	key := grade(t, s.grader(), a, "ana").Cases[0].Matches[0].Key
	s.saved.Store(key, &matchv1.Result{Seats: []*matchv1.SeatResult{{Status: "timeout", Starved: true}}})
	if report := grade(t, s.grader(), a, "ana"); report.Score != 1 || len(s.played) != 2 {
		t.Errorf("got %g after %d matches", report.Score, len(s.played))
	}
}
