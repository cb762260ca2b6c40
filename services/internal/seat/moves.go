package seat

import (
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/clients/go/agent"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// movesCheck stops a match in which a built-in agent has no moves to choose from. An agent
// that plays any game knows a game only by the legal moves that it lists.
type movesCheck struct {
	definitions []agent.Definition
	name        string // the agent's
	game        string
}

// check must see each message to the agent. Its error is no agent's failure, so the match
// gets no result.
func (c *movesCheck) check(message *agentv1.RefereeMessage) error {
	if start := message.GetStart(); start != nil {
		c.game = start.GetGame()
	}
	view := message.GetObservation().GetCustom()
	if view == nil || len(view.GetLegalMoves()) > 0 {
		return nil
	}
	definition, _ := agent.Find(c.definitions, c.name, c.game) // the agent has said ready, so it exists
	if !slices.Contains(definition.Games, agent.AnyGame) || slices.Contains(definition.Games, c.game) {
		return nil
	}
	return fmt.Errorf("the built-in agent %s cannot play %s, which lists no legal moves on turn %d: "+
		"have the game send legal_moves, or choose another agent", definition.Name, c.game, message.GetObservation().GetTurn())
}
