package mcts_test

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/baseline"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/mcts"
)

func with(options agent.Options) arena.Player {
	return arena.Player{Definition: mcts.Definition(), With: options}
}

func TestBeatsRandom(t *testing.T) {
	games := 10
	if testing.Short() {
		games = 1
	}
	wins, draws, losses := knightsarena.Series(
		t,
		games,
		with(agent.Options{"iterations": "2000"}),
		arena.Player{Definition: baseline.Random()},
	)
	if wins < games {
		t.Errorf("it won %d, drew %d and lost %d", wins, draws, losses)
	}
}

func TestItsOptionsMakeItStronger(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	strong := with(
		agent.Options{"iterations": "500", "captures": "true", "draws": "true", "reuse": "true", "solver": "true"},
	)
	if wins, draws, losses := knightsarena.Series(t, 6, strong, with(agent.Options{"iterations": "2000"})); wins < 6 {
		t.Errorf("it won %d, drew %d and lost %d", wins, draws, losses)
	}
}
