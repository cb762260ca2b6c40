package agent

import (
	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	belkanbaseline "github.com/palestra-arena/palestra/services/agent/internal/belkan/baseline"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/classic"
	belkanmaster "github.com/palestra-arena/palestra/services/agent/internal/belkan/master"
	knightsbaseline "github.com/palestra-arena/palestra/services/agent/internal/knights/baseline"
	knightsmaster "github.com/palestra-arena/palestra/services/agent/internal/knights/master"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/mcts"
	"github.com/palestra-arena/palestra/services/internal/game/builtin/agents"
)

// BuiltIns returns the agents that come with Palestra.
func BuiltIns() []sdk.Definition {
	return append([]sdk.Definition{
		randomAgent(knightsbaseline.Random(), belkanbaseline.Random(), randomListedMove()),

		knightsbaseline.Greedy(),
		mcts.Definition(),
		knightsmaster.Definition(),

		classic.Reactive(),
		classic.AStar(),
		belkanmaster.Master(),
	}, agents.Linked()...)
}
