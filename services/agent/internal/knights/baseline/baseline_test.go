package baseline_test

import (
	"testing"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/baseline"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

func TestGreedyCapturesWhenItCan(t *testing.T) {
	greedy := arena.Player{Definition: baseline.Greedy()}
	record := arena.Play(t, knightstest.Spec(1, greedy.Seat(), greedy.Seat()), greedy, greedy)
	position, captures := knights.Start(), 0
	for number, step := range record.Steps(0) {
		could := false
		for own := position.Knights(position.ToMove()); own != 0; own &= own - 1 {
			could = could || own.First().Attacks()&position.Knights(position.ToMove().Other()) != 0
		}
		did := position.Apply(knightswire.Move(step.GetAction().GetKnights())) != 0
		if did != could {
			t.Fatalf("ply %d: could capture is %v, but did is %v", number, could, did)
		}
		if did {
			captures++
		}
	}
	if captures < 16 {
		t.Errorf("only %d captures in a whole game", captures)
	}
}
