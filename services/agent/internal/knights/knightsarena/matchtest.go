// Package knightsarena plays matches and makes positions for the tests of knight agents.
package knightsarena

import (
	"testing"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

// Series plays paired games, as `play --games` does from seed 1, and returns how
// many a won, drew and lost.
func Series(t testing.TB, count int, a, b arena.Player) (wins, draws, losses int) {
	t.Helper()
	outcomes := map[string]int{}
	for n := range count {
		players := []arena.Player{a, b}
		if n%2 == 1 {
			players = []arena.Player{b, a}
		}
		record := arena.Play(t, knightstest.PairedSpec(1, n, a.Seat(), b.Seat()), players...)
		outcomes[record.Result.GetSeats()[n%2].GetOutcome()]++
	}
	return outcomes[referee.OutcomeWin], outcomes[referee.OutcomeDraw], outcomes[referee.OutcomeLoss]
}
