// Package player offers package master as an agent of Palestra's SDK.
package player

import (
	"context"
	"encoding/json"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/games/belkanita/master"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Master returns the agent. It gets the views that any agent would.
func Master() agent.Definition {
	return agent.Definition{
		Name:    "master",
		Version: "1",
		Summary: "plays every level, and levels 2 to 4 optimally",
		Games:   []string{agent.AnyGame}, // a copy of this game has another name
		New:     func(agent.Start) (agent.Agent, error) { return new(masterPlayer), nil },
	}
}

type masterPlayer struct{ team *master.Agent }

// Act implements agent.Agent.
func (p *masterPlayer) Act(_ context.Context, observation *agent.Observation) agent.Action {
	var view rules.View
	err := json.Unmarshal(observation.Custom.View, &view)
	if err == nil && p.team == nil {
		p.team, err = master.New(view.Briefing)
	}
	if err != nil {
		panic(err) // the game itself wrote the view
	}
	return agent.Action{Move: p.team.Act(view)}
}
