package grading_test

import (
	"context"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
)

// failing is a player in whose knight games the agent "ana" fails after some moves of its own.
type failing struct {
	status string
	moves  int
	played int
}

func (f *failing) Play(_ context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	f.played++
	result := &matchv1.Result{}
	for i, seat := range spec.GetSeats() {
		result.Seats = append(result.Seats, &matchv1.SeatResult{Status: referee.StatusOK, Outcome: referee.OutcomeWin})
		if seat.GetAgent() != "ana" && f.status == referee.StatusOK {
			result.Seats[i].Outcome = referee.OutcomeLoss
		}
		if seat.GetAgent() == "ana" && f.status != referee.StatusOK {
			opening := len(spec.GetKnights().GetOpening())
			result.Steps = uint32(opening + 2*f.moves + (opening+i)%2)
			result.Seats[i] = &matchv1.SeatResult{Status: f.status, Outcome: referee.OutcomeLoss}
		}
	}
	return &referee.Record{Result: result}, nil
}

const fourGames = "{game: knights, cases: [{points: 10, opponents: random, games: 4}]}"

func TestOnlyAnAgentThatMovesMayEnterATournament(t *testing.T) {
	for player, want := range map[failing]bool{
		{status: "ok"}: true, {status: "crashed", moves: 1}: true, {status: "timeout", moves: 1}: true,
		{status: "no_start"}: false, {status: "build_failed"}: false, {status: "crashed"}: false, {status: "illegal"}: false,
	} {
		g := &grading.Grader{Player: &player, Store: new(stage)}
		if got := grade(t, g, load(t, fourGames, ""), "ana").Playable(); got != want {
			t.Errorf("%+v: got %t", player, got)
		}
	}
}

func TestAFailureToStartDoesNotOutliveItsCause(t *testing.T) {
	a := load(t, fourGames, "")
	for _, status := range []string{"build_failed", "no_start", "crashed"} {
		store := new(stage)
		regrade := func(player failing) (score float64, played int) {
			score = grade(t, &grading.Grader{Player: &player, Store: store}, a, "ana").Score
			return score, player.played
		}
		regrade(failing{status: status})
		if score, played := regrade(failing{status: status}); score != 0 || played != 1 {
			t.Errorf("%s again: %g points after %d matches", status, score, played)
		}
		if score, _ := regrade(failing{status: "ok"}); score != 10 {
			t.Errorf("%s, and then fixed: %g points", status, score)
		}
		if score, played := regrade(failing{status: status}); score != 10 || played != 0 {
			t.Errorf("%s: the new results were not kept: %g points after %d matches", status, score, played)
		}
	}
}

func TestACrashAfterAMoveGetsNoSecondChance(t *testing.T) {
	a, store := load(t, fourGames, ""), new(stage)
	grade(t, &grading.Grader{Player: &failing{status: "crashed", moves: 1}, Store: store}, a, "ana")
	if score := grade(t, &grading.Grader{Player: &failing{status: "ok"}, Store: store}, a, "ana").Score; score != 0 {
		t.Errorf("got %g points", score)
	}
}
