package classic

import (
	"context"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
)

const (
	// maxWaitSteps is how many steps it waits for a wolf or a villager.
	maxWaitSteps = 20
	// A search that fails has covered all the known ground, so the next is put off
	// for some steps, twice as many each time.
	shortestPause = 8
	longestPause  = 64
	// coneGrid is the side of a grid that holds a cone seen from its middle.
	coneGrid = 7
)

// AStar defines the agent that adds plans to Reactive.
func AStar() agent.Definition {
	return agent.Definition{
		Name: "astar", Version: "1", Games: []string{agent.Belkan},
		Summary: "plans routes to gifts and kings by A*, and otherwise acts as reactive",
		New: func(start agent.Start) (agent.Agent, error) {
			return &astar{
				reactive:  reactive{rng: start.Rand, sheet: start.Belkan.Sheet, keepsGifts: true},
				lastStep:  start.Belkan.Steps,
				onSheet:   newPlanner(start.Belkan.Sheet.Size()),
				inCone:    newPlanner(coneGrid, coneGrid),
				obstacles: map[belkan.Cell]bool{},
			}, nil
		},
	}
}

type astar struct {
	reactive
	step, lastStep int

	onSheet, inCone *planner

	kings     targets
	obstacles map[belkan.Cell]bool // things that have blocked a plan in this life
	plan      []belkan.Action
	waited    int
	pause     int
	retryStep int
}

// Act implements agent.Agent.
func (a *astar) Act(_ context.Context, obs *agent.Observation) agent.Action {
	a.step = obs.Turn
	a.sense(obs.Belkan)
	a.remember()

	var answer agent.Action
	if action, ok := a.handleGift(); ok {
		a.plan, answer.Belkan = nil, action
	} else {
		answer = a.travel()
	}
	a.Do(answer.Belkan)
	if a.step == a.lastStep {
		guessTheRest(a.sheet)
	}
	return answer
}

// remember notes the kings in sight, and drops what no longer holds.
func (a *astar) remember() {
	if a.seen.Reset {
		a.plan = nil
		clear(a.obstacles)
	}
	if a.seen.Collision {
		a.plan = nil // something moved into its way unseen
	}
	if !a.Located {
		return
	}
	for i, c := range a.Cone() {
		switch thing := a.seen.Surface[i]; {
		case thing == belkan.King && !a.kings.includes(c):
			a.kings = append(a.kings, c)
		case thing == belkan.Nothing:
			delete(a.obstacles, c)
		}
	}
}

// handleGift picks up a gift that it faces, or gives one to a king that it faces.
func (a *astar) handleGift() (belkan.Action, bool) {
	switch thing := a.seen.Surface[belkan.ConeAhead]; {
	case thing == belkan.Gift && a.canPickUp():
		return a.pickUp(), true
	case thing == belkan.Gift && !a.wading() && a.Hand != belkan.Gift:
		return belkan.Throw, true
	case thing == belkan.King && a.Hand == belkan.Gift:
		return belkan.Give, true
	case thing == belkan.King && a.canFetch(belkan.Gift):
		return a.fetch(), true
	default:
		return belkan.Idle, false
	}
}

// travel follows the plan, making one if there is none. Failing that it reacts.
func (a *astar) travel() agent.Action {
	if len(a.plan) > 0 && a.plan[0] == belkan.Forward {
		if action, ok := a.handleObstacle(); ok {
			return agent.Action{Belkan: action}
		}
	}
	var answer agent.Action
	if len(a.plan) == 0 {
		a.plan, answer.Note = a.makePlan()
		if len(a.plan) == 0 {
			return agent.Action{Belkan: a.react(a.wantsGPS)}
		}
		answer.Plan = a.plan[1:]
		a.pendingTurn = belkan.Idle
	}
	answer.Belkan = a.plan[0]
	a.plan = a.plan[1:]
	a.waited = 0
	return answer
}

// handleObstacle deals with whatever stands on the plan's next cell. It returns an action if the plan can be
// kept, and otherwise drops the plan.
func (a *astar) handleObstacle() (belkan.Action, bool) {
	switch thing := a.seen.Surface[belkan.ConeAhead]; {
	case thing == belkan.Nothing:
	case (thing == belkan.Wolf || thing == belkan.Villager) && a.waited < maxWaitSteps:
		a.waited++
		return belkan.Idle, true
	case thing.IsItem() && a.canPickUp():
		return a.pickUp(), true
	default:
		a.plan = nil
		if a.Located {
			a.obstacles[a.Ahead()] = true
		}
	}
	return belkan.Idle, false
}

// makePlan returns a plan to what it needs most, if it finds one, and a note.
func (a *astar) makePlan() ([]belkan.Action, string) {
	switch {
	case !a.Located:
		return a.planToGPS(), "to a GPS point"
	case a.wading() || a.step < a.retryStep:
		return nil, ""
	case a.Has(belkan.Gift):
		return a.planTo(a.kings, "to a king")
	default:
		return a.planTo(a.seen.Gifts, "to a gift")
	}
}

// planToGPS plans within the cone, which is all the map that it has while lost.
func (a *astar) planToGPS() []belkan.Action {
	middle := belkan.Pose{Cell: belkan.Cell{Row: coneGrid / 2, Column: coneGrid / 2}}
	var points, free targets
	for i, c := range middle.Cone() {
		if body.Open(a.seen.Terrain[i]) && a.seen.Surface[i] == belkan.Nothing {
			free = append(free, c)
			if a.seen.Terrain[i] == belkan.GPS {
				points = append(points, c)
			}
		}
	}
	if len(points) == 0 {
		return nil
	}
	plan, ok := a.inCone.search(middle, points, free.includes)
	if !ok {
		return nil
	}
	return append(plan, belkan.Forward)
}

// planTo plans over the sheet to the nearest of some targets. If it knows no way
// to any, it plans to the nearest unexplored cell, where one may lie.
func (a *astar) planTo(cells targets, note string) ([]belkan.Action, string) {
	blocked := a.seen.Surface[belkan.ConeAhead] != belkan.Nothing
	passable := func(c belkan.Cell) bool {
		return body.Open(a.sheet.At(c)) && !a.obstacles[c] && !a.kings.includes(c) && (!blocked || c != a.Ahead())
	}
	cells = cells.approachable(passable)
	if len(cells) > 0 {
		if plan, ok := a.onSheet.search(a.Pose, cells, passable); ok {
			a.pause = 0
			return plan, note
		}
	}
	a.pause = min(max(shortestPause, 2*a.pause), longestPause)
	a.retryStep = a.step + a.pause
	plan, _ := a.onSheet.search(a.Pose, unexplored{a.sheet}, passable)
	return plan, "to unexplored ground"
}
