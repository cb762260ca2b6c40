package master_test

import (
	"strconv"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/baseline"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/master"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/mcts"
)

func newMaster(option string, value int) arena.Player {
	return arena.Player{Definition: master.Definition(), With: agent.Options{option: strconv.Itoa(value)}}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many games")
	}
}

func TestBeatsTheOtherAgents(t *testing.T) {
	skipIfShort(t)
	for _, foe := range []arena.Player{
		{Definition: baseline.Greedy()},
		{Definition: mcts.Definition(), With: agent.Options{"iterations": "2000"}},
	} {
		if wins, draws, losses := knightsarena.Series(t, 10, newMaster("nodes", 5000), foe); wins < 10 {
			t.Errorf("against %s it won %d, drew %d and lost %d", foe.Name, wins, draws, losses)
		}
	}
}

// A careless foe never gives a knight away, so only the lures and the hunt beat it.
func TestBeatsACarelessFoeFromEitherSide(t *testing.T) {
	need.Long(t)
	skipIfShort(t)
	const games = 20 // on each side
	var points [2]float64
	for seed := range uint32(2 * games) {
		points[seed%2] += master.PlayTuningGame(master.Tuned(), 20_000, seed)
	}
	if min(points[0], points[1]) < 0.75*games {
		t.Errorf("of %d points it took %.1f as player 2 and %.1f as player 1", games, points[0], points[1])
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	need.Long(t)
	skipIfShort(t)
	for level := 2; level <= 8; level++ {
		games := 60
		if level > 6 {
			games = 16
		}
		wins, draws, losses := knightsarena.Series(t, games, newMaster("level", level), newMaster("level", level-1))
		if wins < 2*losses || wins < games/3 {
			t.Errorf("level %d won %d, drew %d and lost %d", level, wins, draws, losses)
		}
	}
}
