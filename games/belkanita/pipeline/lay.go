package pipeline

import (
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A Job is a plan with the script that builds it.
type Job struct {
	Plan rules.Plan
	route.Script
}

// The steps that one more joint takes, Install included. On a bend the agent behind
// can step across the corner, and neither has to turn right round.
const (
	straightSteps = 9
	bendSteps     = 6
)

// prices are tried in turn: first for speed, and then for agents that are short of energy.
var prices = [...]route.Price{{Step: 40, Energy: 1}, {Step: 6, Energy: 1}, {Step: 1, Energy: 1}}

// plansPerPrice is how many plans Lay tries when the agents cannot get to a joint.
const plansPerPrice = 8

// Lay finds a pipe that the team can build, in few steps and with energy to spare.
// The site's Guess must not be set.
func (s Site) Lay(team route.Team) (Job, bool) {
	p := s.newPlanner(tariff{})
	for _, price := range prices {
		ground := route.Ground{Map: s.Map, Price: price}
		p.tariff = tariff{
			straight: straightSteps * price.Step,
			bend:     bendSteps * price.Step,
			reshape:  price.Step,
			impact:   price.Energy,
		}
		if p.cheapest() == nil {
			break
		}
		gather := gatheringCosts(ground, team)
		p.tariff.plant = func(plant rules.Cell) int { return min(gather(s.Leak), gather(plant)) }
		if job, ok := p.firstBuildable(ground, team); ok {
			return job, true
		}
	}
	return Job{}, false
}

// gatheringCosts returns what it takes for both agents to get to a cell or beside it.
func gatheringCosts(ground route.Ground, team route.Team) func(rules.Cell) int {
	costs := [2]func(rules.Cell) int{ground.CellCosts(team.Bodies[0]), ground.CellCosts(team.Bodies[1])}
	return func(cell rules.Cell) int {
		latest := 0
		for _, cost := range costs {
			nearest := cost(cell)
			for _, side := range sides {
				nearest = min(nearest, cost(cell.Toward(side)))
			}
			latest = max(latest, nearest)
		}
		return latest
	}
}

// firstBuildable tries plans from the cheapest on. It builds each from both of its ends,
// and bans the entry at which the agents got stuck on their way from the leak.
func (p *planner) firstBuildable(ground route.Ground, team route.Team) (Job, bool) {
	clear(p.banned)
	for range plansPerPrice {
		plan := p.cheapest()
		if plan == nil {
			break
		}
		if len(plan) == 1 {
			plan = p.withOutlet(plan[0].Cell, ground, team)
		}
		reversed := slices.Clone(plan)
		slices.Reverse(reversed)
		script, stuck := build(ground, team, plan)
		other, otherStuck := build(ground, team, reversed)
		switch {
		case otherStuck == nil && (stuck != nil || ground.Spent(team, other.End) < ground.Spent(team, script.End)):
			return Job{plan, other}, true
		case stuck == nil:
			return Job{plan, script}, true
		}
		p.banned[*stuck] = true
	}
	return Job{}, false
}

// withOutlet is for a leak on a plant, which still needs one Install: to any neighbour.
func (p *planner) withOutlet(leak rules.Cell, ground route.Ground, team route.Team) rules.Plan {
	plan := rules.Plan{{Cell: leak}}
	for _, side := range sides {
		plan = rules.Plan{{Cell: leak}, {Cell: leak.Toward(side)}}
		if _, stuck := build(ground, team, plan); stuck == nil && plan.Impact(p.Map) <= p.MaxImpact {
			return plan
		}
	}
	return plan[:1]
}
