// Package master is the strongest built-in agent for Belkan. At each step it does three things:
//
//  1. It updates its map (package chart), and works out where it is on it (localizer.go).
//  2. If its task is done or no longer useful, it chooses another (task.go). A task is to go to the
//     first stop of the best tour of gifts and kings (tour.go), to explore unseen ground (explore.go),
//     to fetch or drop a tool (loadout.go), or to put its items down before it dies (life.go).
//  3. It takes the next action of the task's route (steer.go), which package route finds by A*.
//
// It uses only integers, and neither randomness nor the clock, so it plays the same actions in a
// given world on every machine.
package master

import (
	"context"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// Master defines the agent.
func Master() agent.Definition {
	return agent.Definition{
		Name: "master", Version: "1", Games: []string{agent.Belkan},
		Summary: "plans rounds of gifts with the tools worth carrying, and maps on the way",
		New: func(start agent.Start) (agent.Agent, error) {
			return &player{
				rules:     start.Belkan.Ruleset,
				steps:     start.Belkan.Steps,
				localizer: newLocalizer(start.Belkan.Sheet),
			}, nil
		},
	}
}

// player is the agent's state in one match.
type player struct {
	rules       belkan.Ruleset
	step, steps int
	seen        *belkan.Observation
	localizer
	inventory route.Inventory

	task     task
	route    route.Route
	cleared  belkan.Cell // where it last picked something up
	rerouted bool        // in this step

	loadout   loadout
	traffic   traffic
	distances distances
	// dying is whether life is running out. resigned is whether it has decided to die and start again.
	dying, resigned bool
	restarts        int // deliberate deaths since the last mission
	reviewAt        int

	// here holds the distances from the player when a task was last chosen. scratch is for any use.
	here, scratch route.Flood
	finder        route.Finder
}

// Act implements agent.Agent.
func (p *player) Act(_ context.Context, obs *agent.Observation) agent.Action {
	before := p.task.purpose
	p.step = obs.Turn
	p.seen = obs.Belkan
	p.rerouted = false
	p.observe()
	answer := agent.Action{Belkan: p.steer()}
	p.body.Do(answer.Belkan)
	if p.rerouted {
		answer.Plan = p.route.Actions()
	}
	if p.task.purpose != before {
		answer.Note = string(p.task.purpose)
	}
	if p.step == p.steps {
		p.finishSheet(p.rules)
	}
	return answer
}

// observe brings all that it knows up to date.
func (p *player) observe() {
	before := p.chart()
	p.update(p.seen)
	known := p.chart()
	if known != before || p.seen.Reset {
		// Cells in the old frame of reference mean nothing in the new one.
		p.traffic.blockedCells.liftAll(before)
		p.traffic = traffic{}
		p.task = task{}
		p.route = nil
		p.loadout.nextChoiceAt = 0
	}
	if p.seen.Reset {
		p.dying, p.resigned = false, false
	}
	p.traffic.watch(known, p.pose, p.seen, p.step)
	p.inventory = route.InventoryOf(&p.body)
	if p.body.Last == belkan.Pickup {
		p.cleared = p.pose.Ahead()
	}
	p.checkLife()
	if p.justDelivered() {
		p.restarts = 0
	}
	if p.step >= p.reviewAt {
		known.Review()
		p.reviewAt = p.step + max(reviewSteps, len(known.Grounds())/reviewCellsPerStep)
	}
}

func (p *player) stepsLeft() int { return p.steps - p.step + 1 }
