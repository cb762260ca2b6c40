package agent

import (
	"slices"

	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/baseline"
)

// BuiltIns returns the agents that come with Palestra.
func BuiltIns() []sdk.Definition {
	return slices.Concat([]sdk.Definition{baseline.Random()}, knightsAgents(), belkanAgents())
}
