package master

import (
	"math"
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A prospecting plays level 6. Each agent finds its way to the leak, and explores from there
// outwards wherever a pipe could run. They lay a pipe once they know all its cells.
type prospecting struct {
	*explorer
	agent *Agent
	// begun is true once the script has changed the world. It is then followed to its end.
	begun bool
	// The map is reviewed again at the step due, if there is more news than was reviewed.
	due, reviewed int
	// toppedUp is true once the agents have been sent to rest for lack of anything to explore.
	toppedUp bool
	// lookUntil is the step at which the agents settle for the pipe that they have.
	lookUntil int

	prospects func(rules.Cell) pipeline.Prospect
	// approach gives the distance to the leak, for an agent that knows no way there yet.
	approach [2]func(rules.Cell) int
	arrived  [2]bool
}

func newProspecting(a *Agent) *prospecting {
	price := route.Price{Step: prospectingStepPrice, Energy: 1}
	p := &prospecting{explorer: newExplorer(a.knowledge, price), agent: a}
	p.worth = p.cellWorth
	p.refill = func(role rules.Role) int { return p.reserve[role] + lowEnergy }
	return p
}

func (p *prospecting) choose() route.Actions {
	if p.step == 1 {
		reserve := min(int(reserveShare*float64(p.impactLimit)), p.team.Energy[0]/2)
		p.reserve = [2]int{reserve, reserve}
	}
	stuck := len(p.agent.script) == 0 && p.stuck()
	if !p.begun && (p.step >= p.due || stuck) && p.news() > p.reviewed {
		p.review(stuck)
	}
	if len(p.agent.script) > 0 {
		actions := p.agent.follow()
		switch actions[rules.Engineer] {
		case rules.Install, rules.Dig, rules.Raise:
			p.begun = true
		}
		return actions
	}
	if stuck {
		p.changeReserve()
	}
	return p.explore()
}

// news counts what could make a pipe possible: cells that were seen, and rests that have ended.
func (p *prospecting) news() int { return p.discoveries + p.rests }

// changeReserve is for agents that have no pipe and nothing to explore.
func (p *prospecting) changeReserve() {
	var reserve int
	switch {
	case !p.toppedUp && len(p.known.Find(rules.Base)) > 0:
		// They may know a pipe that they cannot afford. A higher reserve sends them to rest.
		p.toppedUp = true
		reserve = min(p.impactLimit, fullTank)
	case p.reserve[0] > 0:
		// A short pipe may still be found with the energy that was kept for a long one.
		reserve = p.reserve[0] * 2 / 3
	default:
		return
	}
	p.reserve = [2]int{reserve, reserve}
	p.restart()
}

// review looks for a pipe through the known cells, or for a quicker one. Unless it takes
// one, it works out anew what is worth seeing.
func (p *prospecting) review(stuck bool) {
	p.reviewed = p.news()
	job, ok := p.site().Lay(p.team)
	p.due = p.step + max(lookEvery+p.step/reviewsPerMatch, len(job.Actions)/reviewsPerJob)
	if len(p.agent.script) > 0 {
		if ok && len(job.Actions) < len(p.agent.script) {
			p.agent.take(job)
		}
		return
	}
	site := p.site()
	site.Guess = rules.Path
	p.prospects = site.Prospects()
	if ok && (stuck || !p.mayImprove(job)) {
		p.agent.take(job)
		return
	}
	for role, body := range p.team.Bodies {
		p.arrived[role] = p.arrived[role] || p.ground.CellCosts(body)(p.leak) < route.Unreachable
		if !p.arrived[role] {
			p.approach[role] = p.hopefulDistances(body)
		}
	}
}

// mayImprove reports whether exploring a little longer is likely to find a much shorter pipe.
func (p *prospecting) mayImprove(job pipeline.Job) bool {
	if p.lookUntil == 0 {
		p.lookUntil = p.step + int(patience*float64(len(job.Actions)))
	}
	// Looking must not use up what the job needs.
	tight := job.End.Steps < len(job.Actions) || slices.Min(job.End.Energy[:]) < lookingEnergy
	if p.step >= p.lookUntil || tight {
		return false
	}
	p.reviewed = 0 // The pipe is reviewed again even if nothing new is seen.
	impact := float64(job.Plan.Impact(p.known))
	return slices.ContainsFunc(p.known.Find(rules.Unknown), func(cell rules.Cell) bool {
		prospect := p.prospects(cell)
		promising := float64(prospect.FromLeak) < nearShare*impact || float64(prospect.Whole) < shortcutShare*impact
		return promising && p.prior(cell) == 1
	})
}

func (p *prospecting) cellWorth(role rules.Role, cell rules.Cell) float64 {
	if !p.arrived[role] {
		return math.Exp(-float64(min(p.approach[role](cell), 1000)) / approachScale)
	}
	prospect := p.prospects(cell)
	hopeless := float64(p.impactLimit) + 2*unseenPlant
	impact := min(float64(prospect.Whole), float64(prospect.FromLeak)+unseenPlant, hopeless)
	return math.Exp(-impact / impactScale)
}

// hopefulDistances counts the cells between each cell and the leak, for an agent that
// meets no obstacle among the Unknown ones.
func (p *prospecting) hopefulDistances(b rules.Body) func(rules.Cell) int {
	size := p.known.Size()
	distances := slices.Repeat([]int{route.Unreachable}, size*size)
	at := func(c rules.Cell) *int { return &distances[c.Row*size+c.Column] }
	*at(p.leak) = 0
	for queue := []rules.Cell{p.leak}; len(queue) > 0; queue = queue[1:] {
		to := queue[0]
		for heading := range rules.Heading(8) {
			b.Pose = rules.Pose{Cell: to.Toward(heading), Heading: heading.Turned(4)}
			if p.known.Has(b.Cell) && *at(b.Cell) == route.Unreachable && p.mayWalk(b) {
				*at(b.Cell) = *at(to) + 1
				queue = append(queue, b.Cell)
			}
		}
	}
	return func(c rules.Cell) int { return *at(c) }
}

// mayWalk reports whether nothing that is known keeps an agent from being on its cell and walking on.
func (p *prospecting) mayWalk(b rules.Body) bool {
	from := p.known.At(b.Cell)
	if from == rules.Unknown {
		return p.prior(b.Cell) == 1
	}
	if !from.Open() {
		return from == rules.Forest && b.Role == rules.Technician && b.Shoes
	}
	_, ok := p.ground.Try(b, rules.Walk, route.Nobody)
	return ok || p.known.At(b.Ahead()) == rules.Unknown
}
