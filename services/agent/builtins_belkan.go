package agent

import (
	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/classic"
	"github.com/palestra-arena/palestra/services/agent/internal/courier"
)

func belkanAgents() []sdk.Definition {
	return []sdk.Definition{classic.Reactive(), classic.AStar(), courier.Master()}
}
