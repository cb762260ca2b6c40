package master

import (
	"math"
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A prospecting plays level 6. Each agent finds its way to the leak, and explores from there
// outwards wherever a pipe could run. They lay the first pipe that they know whole.
type prospecting struct {
	*explorer
	agent *Agent
	// begun is true once the script has changed the world. It is then followed to its end.
	begun bool
	// The map is reviewed again at the step due, if there are more discoveries than reviewed.
	due, reviewed int

	prospects func(rules.Cell) pipeline.Prospect
	// approach gives the distance to the leak, for an agent that knows no way there yet.
	approach [2]func(rules.Cell) int
	arrived  [2]bool
}

func newProspecting(a *Agent) *prospecting {
	p := &prospecting{explorer: newExplorer(a.knowledge, route.Price{Step: prospectingStepPrice, Energy: 1}), agent: a}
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
	if !p.begun && (p.step >= p.due || stuck) && p.discoveries > p.reviewed {
		p.review()
	}
	if len(p.agent.script) > 0 {
		actions := p.agent.follow()
		p.begun = p.begun || slices.Contains([]rules.Action{rules.Install, rules.Dig, rules.Raise}, actions[rules.Engineer])
		return actions
	}
	if stuck && p.reserve != [2]int{} {
		// A short pipe may still be found with the energy that was kept for a long one.
		p.reserve = [2]int{p.reserve[0] * 2 / 3, p.reserve[1] * 2 / 3}
		p.restart()
	}
	return p.explore()
}

// review looks for a pipe through the known cells, or for a quicker one. If there is
// none, it works out anew what is worth seeing.
func (p *prospecting) review() {
	p.reviewed = p.discoveries
	p.due = p.step + lookEvery + p.step/40
	job, ok := p.site().Lay(p.team)
	if ok && (len(p.agent.script) == 0 || len(job.Actions) < len(p.agent.script)) {
		p.agent.plan, p.agent.script = job.Plan, job.Actions
	}
	if len(p.agent.script) > 0 {
		return
	}
	site := p.site()
	site.Guess = rules.Path
	p.prospects = site.Prospects()
	for role, body := range p.team.Bodies {
		p.arrived[role] = p.arrived[role] || p.ground.CellCosts(body)(p.leak) < route.Unreachable
		if !p.arrived[role] {
			p.approach[role] = p.hopefulDistances(body)
		}
	}
}

func (p *prospecting) cellWorth(role rules.Role, cell rules.Cell) float64 {
	if !p.arrived[role] {
		return math.Exp(-float64(min(p.approach[role](cell), 1000)) / approachScale)
	}
	prospect := p.prospects(cell)
	impact := min(float64(prospect.Whole), float64(prospect.FromLeak)+unseenPlant, float64(p.impactLimit)+2*unseenPlant)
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
