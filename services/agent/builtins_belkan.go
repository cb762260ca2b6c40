package agent

import (
	sdk "github.com/palestra-arena/palestra/clients/go/agent"
)

func belkanAgents() []sdk.Definition {
	return nil
}
