package agent

import (
	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/baseline"
	"github.com/palestra-arena/palestra/services/agent/internal/knightmaster"
	"github.com/palestra-arena/palestra/services/agent/internal/mcts"
)

func knightsAgents() []sdk.Definition {
	return []sdk.Definition{baseline.Greedy(), mcts.Definition(), knightmaster.Definition()}
}
