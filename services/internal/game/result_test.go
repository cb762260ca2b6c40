package game_test

import (
	"slices"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

func TestRivalsAreRankedAndShareThePoints(t *testing.T) {
	for name, c := range map[string]struct {
		scores   []float64
		failed   []bool
		winner   uint32
		outcomes []string
		shares   []float64
	}{
		"in order":     {[]float64{1, 9, 5}, []bool{false, false, false}, 2, []string{"loss", "win", "loss"}, []float64{0, 1, 0.5}},
		"two lead":     {[]float64{9, 9, 5}, []bool{false, false, false}, 0, []string{"draw", "draw", "loss"}, []float64{0.75, 0.75, 0}},
		"leader fails": {[]float64{1, 9, 5}, []bool{false, true, false}, 3, []string{"loss", "loss", "win"}, []float64{0.5, 0, 1}},
		"all fail":     {[]float64{1, 9, 5}, []bool{true, true, true}, 0, []string{"loss", "loss", "loss"}, []float64{0, 0, 0}},
	} {
		result := new(matchv1.Result)
		for _, failed := range c.failed {
			seat := &matchv1.SeatResult{Status: referee.StatusOK}
			if failed {
				seat.Status = referee.StatusCrashed
			}
			result.Seats = append(result.Seats, seat)
		}
		protocol.Rank(result, c.scores, c.failed)

		var outcomes []string
		var shares []float64
		for i, seat := range result.GetSeats() {
			outcomes = append(outcomes, seat.GetOutcome())
			shares = append(shares, game.Share(result.GetSeats(), i))
		}
		if result.GetWinner() != c.winner || !slices.Equal(outcomes, c.outcomes) || !slices.Equal(shares, c.shares) {
			t.Errorf("%s: the winner is %d, with outcomes %v and shares %v", name, result.GetWinner(), outcomes, shares)
		}
	}
}

func TestATeamHasOneResult(t *testing.T) {
	result := &matchv1.Result{Seats: []*matchv1.SeatResult{
		{Status: referee.StatusOK, ThinkSeconds: 1},
		{Status: referee.StatusTimeout, Cause: "too slow", ThinkSeconds: 2},
	}}
	team := gametest.Signal{}.Info().EntrantResults(result)
	if len(team) != 1 || team[0].GetCause() != "too slow" || team[0].GetThinkSeconds() != 3 {
		t.Errorf("got %v", team)
	}
	if result.GetSeats()[1].GetThinkSeconds() != 2 {
		t.Error("the match's own result was changed")
	}
}
