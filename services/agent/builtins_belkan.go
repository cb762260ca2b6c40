package agent

import (
	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/classic"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master"
)

func belkanAgents() []sdk.Definition {
	return []sdk.Definition{classic.Reactive(), classic.AStar(), master.Master()}
}
