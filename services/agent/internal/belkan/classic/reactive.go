// Package classic holds the two Belkan agents of a student's write-up (github.com/jesusjimsa/Belkan),
// as baselines and worked examples. Reactive applies the first of a list of rules that fits what it
// sees. AStar adds routes to gifts and kings, found by A* over row, column and heading, and falls back
// on those rules when it has no route.
package classic

import (
	"context"
	"math/rand/v2"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
)

const (
	longestWalk     = 50 // steps between turns
	longestWeakWalk = 10
	weakLife        = 100
)

// Reactive defines the agent that decides from what it sees and carries.
func Reactive() agent.Definition {
	return agent.Definition{
		Name: "reactive", Version: "1", Games: []string{agent.Belkan},
		Summary: "wanders, uses the items that it finds, and maps what it sees",
		New: func(start agent.Start) (agent.Agent, error) {
			return &reactive{rng: start.Rand, sheet: start.Belkan.Sheet}, nil
		},
	}
}

type reactive struct {
	body.Body
	rng   *rand.Rand
	sheet *belkan.Sheet
	seen  *belkan.Observation

	countdown   int           // steps until it turns of its own accord; 0 is not yet drawn
	pendingTurn belkan.Action // the turn toward something that it has drawn level with, or Idle
	keepsGifts  bool
}

// Act implements agent.Agent.
func (r *reactive) Act(_ context.Context, obs *agent.Observation) agent.Action {
	if obs.Turn == 1 {
		// Under mapping a wrong cell costs no more than a blank one.
		fill(r.sheet, belkan.Earth)
	}
	r.sense(obs.Belkan)
	r.Do(r.react(r.wants))
	return agent.Action{Belkan: r.Last}
}

// sense updates what it knows.
func (r *reactive) sense(seen *belkan.Observation) {
	r.seen = seen
	r.Sense(seen)
	if r.Last != belkan.Forward || seen.Collision {
		r.pendingTurn = belkan.Idle
	}
	if r.Located {
		r.sheet.SetCone(r.Pose, seen.Terrain)
	}
}

// react takes the first rule that applies. wants says which cone cells are worth steering toward.
func (r *reactive) react(wants func(cell int) bool) belkan.Action {
	if pendingTurn := r.pendingTurn; pendingTurn != belkan.Idle {
		return pendingTurn
	}
	terrain := r.seen.Terrain[belkan.ConeAhead]
	thing := r.seen.Surface[belkan.ConeAhead]
	tool := body.Tool(terrain)
	switch {
	case thing == belkan.Wolf && r.Hand == belkan.Bone:
		return belkan.Give
	case thing.IsItem() && r.canPickUp():
		return r.pickUp()
	case thing == belkan.Door && r.Hand == belkan.Key:
		return belkan.Give
	case thing == belkan.Door && r.canFetch(belkan.Key):
		return r.fetch()
	case thing != belkan.Nothing:
		return r.turn()
	case terrain == belkan.Doorway && r.Last == belkan.Give:
		return belkan.Forward
	case body.Open(terrain), body.Wading(terrain) && r.Hand == tool:
		return r.walk(wants)
	case body.Wading(terrain) && r.canFetch(tool):
		return r.fetch()
	default:
		return r.turn()
	}
}

// The cone cells just left and just right of the way ahead, nearest first.
var leftFlank, rightFlank = [...]int{1, 5, 11}, [...]int{3, 7, 13}

// walk goes forward until the countdown runs out. Something that it wants on either flank stops the
// countdown: it walks until it is level with that thing, and then turns to face it.
func (r *reactive) walk(wants func(cell int) bool) belkan.Action {
	switch {
	case wants(belkan.ConeAhead):
		return belkan.Forward
	case wants(leftFlank[0]):
		r.pendingTurn = belkan.Left
		return belkan.Forward
	case wants(rightFlank[0]):
		r.pendingTurn = belkan.Right
		return belkan.Forward
	case wants(leftFlank[1]), wants(rightFlank[1]), wants(leftFlank[2]), wants(rightFlank[2]):
		return belkan.Forward
	case r.countdown == 0:
		r.countdown = 1 + r.drawWalk()
	}
	r.countdown--
	if r.countdown == 0 {
		return r.turn()
	}
	return belkan.Forward
}

// drawWalk draws the number of steps to the next turn.
func (r *reactive) drawWalk() int {
	if r.seen.Life < weakLife {
		return 1 + r.rng.IntN(longestWeakWalk)
	}
	return 1 + r.rng.IntN(longestWalk)
}

// wants reports whether a cone cell holds something that it wants now.
func (r *reactive) wants(cell int) bool {
	thing := r.seen.Surface[cell]
	return r.wantsGPS(cell) ||
		thing.IsItem() && r.Located && r.canPickUp() ||
		thing == belkan.Door && r.Hand == belkan.Key
}

func (r *reactive) wantsGPS(cell int) bool { return !r.Located && r.seen.Terrain[cell] == belkan.GPS }

// turn turns away from a precipice on one side, or else to a random side.
func (r *reactive) turn() belkan.Action {
	r.countdown = 0
	onLeft := r.seen.Terrain[leftFlank[0]] == belkan.Precipice
	onRight := r.seen.Terrain[rightFlank[0]] == belkan.Precipice
	if onLeft == onRight {
		onLeft = r.rng.IntN(2) == 0
	}
	if onLeft {
		return belkan.Right
	}
	return belkan.Left
}
