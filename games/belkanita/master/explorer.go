package master

import (
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// An explorer sends each agent to the pose that shows the most for what it costs to get
// there. A level says what is worth seeing.
type explorer struct {
	*knowledge
	ground route.Ground
	// worth returns how much an agent should want to see an Unknown cell.
	worth func(rules.Role, rules.Cell) float64
	// reserve is the energy that each agent keeps back.
	reserve [2]int
	// refill, if it is set, returns the energy to rest for at a base.
	refill func(rules.Role) int

	scouts [2]scout
	// restBelow is the spare energy below which each agent looks for a base.
	restBelow [2]int
	// rests counts the rests that have ended.
	rests    int
	interest *interest
	tree     route.Tree
}

// A scout is one agent's errand.
type scout struct {
	actions []rules.Action
	goal    rules.Pose
	unseen  int // cells of the goal's cone that were Unknown when it was chosen
	resting bool
	// An agent that found nothing to do looks again at the step wake, and waits longer each time.
	wake, waited int
}

func newExplorer(k *knowledge, price route.Price) *explorer {
	return &explorer{
		knowledge: k,
		ground:    route.Ground{Map: k.known, Price: price},
		restBelow: [2]int{lowEnergy, lowEnergy},
		interest:  newInterest(k.known.Size()),
	}
}

// explore returns the actions of the next step.
func (e *explorer) explore() route.Actions {
	var actions route.Actions
	bodies := e.team.Bodies
	for role := range bodies {
		other := bodies[1-role].Cell
		actions[role] = e.next(bodies[role], other)
		bodies[role], _ = e.ground.Try(bodies[role], actions[role], other)
	}
	return actions
}

// stuck reports whether both agents have found nothing to do.
func (e *explorer) stuck() bool { return e.scouts[0].waited > 0 && e.scouts[1].waited > 0 }

// restart drops both errands, and what the agents have worked out about resting.
func (e *explorer) restart() {
	e.scouts = [2]scout{}
	e.restBelow = [2]int{lowEnergy, lowEnergy}
}

func (e *explorer) next(b rules.Body, other rules.Cell) rules.Action {
	s := &e.scouts[b.Role]
	if s.resting && e.known.At(b.Cell) == rules.Base {
		if e.team.Energy[b.Role] < e.refill(b.Role) {
			return rules.Idle
		}
		*s = scout{}
		e.rests++
	}
	if !e.canGoOn(s, b, other) {
		if e.step < s.wake {
			return rules.Idle
		}
		waited := s.waited
		*s = e.errand(b, other)
		if len(s.actions) == 0 {
			if !s.resting {
				s.waited = 2*waited + 1
				s.wake = e.step + s.waited
			}
			return rules.Idle
		}
	}
	action := s.actions[0]
	s.actions = s.actions[1:]
	return action
}

// canGoOn reports whether the way is free, and most of what the goal was to show is still unseen.
func (e *explorer) canGoOn(s *scout, b rules.Body, other rules.Cell) bool {
	if len(s.actions) == 0 {
		return false
	}
	_, free := e.ground.Try(b, s.actions[0], other)
	return free && (s.resting || 2*e.unseen(s.goal) > s.unseen)
}

func (e *explorer) unseen(p rules.Pose) int {
	count := 0
	for _, cell := range p.Cone() {
		if e.known.At(cell) == rules.Unknown {
			count++
		}
	}
	return count
}

func (e *explorer) errand(b rules.Body, other rules.Cell) scout {
	spare := e.team.Energy[b.Role] - e.reserve[b.Role]
	if rest, ok := e.restErrand(b, other, spare); ok {
		return rest
	}
	e.weigh(b.Role)
	overhead := overheadSteps * (e.ground.Price.Step + e.ground.Price.Energy)
	var best route.Arrival
	bestRate := 0.0
	for arrival := range e.tree.Grow(e.ground, b, other) {
		cost := float64(arrival.Cost) + float64(overhead)
		if likelyCells*e.interest.highest <= bestRate*cost {
			break
		}
		if rate := e.interest.gain(arrival.Pose) / cost; rate > bestRate && arrival.Energy < spare {
			best, bestRate = arrival, rate
		}
	}
	if bestRate == 0 {
		return scout{}
	}
	return scout{actions: e.tree.Actions(best.Body), goal: best.Pose, unseen: e.unseen(best.Pose)}
}

// weigh fills in the agent's interest. It leaves to the other agent what that is about to see.
func (e *explorer) weigh(role rules.Role) {
	partner := e.scouts[role.Other()]
	claimed := partner.goal.Ahead().Toward(partner.goal.Heading)
	e.interest.fill(e.known, func(cell rules.Cell) float64 {
		worth := e.worth(role, cell) * e.prior(cell)
		if partner.unseen > 0 && distance(cell, claimed) <= claimRadius {
			worth *= claimedShare
		}
		return worth
	})
}

// An agent looks for a base once its spare energy is below lowEnergy, and goes when
// the way there would leave it less than restMargin.
const (
	lowEnergy  = 800
	restMargin = 150
)

// restErrand returns the way to the nearest base, if it is time to go.
func (e *explorer) restErrand(b rules.Body, other rules.Cell, spare int) (scout, bool) {
	energy := e.team.Energy[b.Role]
	needed := e.refill != nil && spare < e.restBelow[b.Role] && energy < e.refill(b.Role)
	if !needed || len(e.known.Find(rules.Base)) == 0 {
		return scout{}, false
	}
	for arrival := range e.tree.Grow(e.ground, b, other) {
		if e.known.At(arrival.Cell) == rules.Base {
			// Whatever the agent spends going on, it may have to spend again coming back.
			slack := spare - arrival.Energy - restMargin
			e.restBelow[b.Role] = lowEnergy
			if slack > 0 {
				e.restBelow[b.Role] = spare - slack/2
			}
			due := slack <= 0 && arrival.Energy < energy
			return scout{actions: e.tree.Actions(arrival.Body), resting: true}, due
		}
	}
	return scout{}, false
}
