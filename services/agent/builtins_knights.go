package agent

import (
	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/baseline"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/master"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/mcts"
)

func knightsAgents() []sdk.Definition {
	return []sdk.Definition{baseline.Greedy(), mcts.Definition(), master.Definition()}
}
