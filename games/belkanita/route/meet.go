package route

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// meetNodes bounds the search of Meet. Agents that can pass each other need far fewer.
const meetNodes = 40_000

// Meet takes each agent to one of its goals, with some energy left. An agent without
// goals only gets out of the way. The script is quick to find, and nearly the cheapest.
func (g Ground) Meet(start Team, goals [2][]rules.Pose) (Script, bool) {
	var distances [2]*Distances
	for role, poses := range goals {
		if len(poses) > 0 {
			distances[role] = g.DistancesTo(rules.Role(role), poses...)
		}
	}
	remaining := func(team Team) (costs [2]int) {
		for role, d := range distances {
			if d != nil {
				costs[role] = d.From(team.Bodies[role])
			}
		}
		return costs
	}
	return Search{
		Ground:   g,
		MaxNodes: meetNodes,
		Cost:     func(team Team) int { return g.Spent(start, team) },
		// The sum makes both agents hurry, and the maximum favours the one that is late.
		Estimate: func(team Team, _ Actions) int {
			if min(team.Energy[0], team.Energy[1]) == 0 {
				return Unreachable
			}
			costs := remaining(team)
			return costs[0] + costs[1] + max(costs[0], costs[1])
		},
		Done: func(team Team, _ Actions) bool {
			return at(team.Bodies[0], goals[0]) && at(team.Bodies[1], goals[1])
		},
	}.Run(start)
}

func at(b rules.Body, goals []rules.Pose) bool {
	return len(goals) == 0 || slices.Contains(goals, b.Pose)
}

// Spent returns the price of the steps and the energy between two states of a team.
func (g Ground) Spent(before, after Team) int {
	energy := before.Energy[0] - after.Energy[0] + before.Energy[1] - after.Energy[1]
	return g.Price.Step*(before.Steps-after.Steps) + g.Price.Energy*energy
}

// ToPlants takes the agents to two different plants, as level 0 asks.
func (g Ground) ToPlants(start Team) (Script, bool) {
	plants := g.Map.Find(rules.Plant)
	if len(plants) < 2 {
		return Script{}, false
	}
	// If the agents cannot get past each other to the nearest plants, others may do.
	const nearest = 3
	var choices [2][]rules.Cell
	var costs [2]func(rules.Cell) int
	for role, body := range start.Bodies {
		cost := g.CellCosts(body)
		reached := slices.DeleteFunc(slices.Clone(plants), func(c rules.Cell) bool { return cost(c) == Unreachable })
		slices.SortStableFunc(reached, func(a, b rules.Cell) int { return cmp.Compare(cost(a), cost(b)) })
		choices[role] = reached[:min(nearest, len(reached))]
		costs[role] = cost
	}
	var pairs Queue[[2][]rules.Pose]
	for _, first := range choices[0] {
		for _, second := range choices[1] {
			if first != second {
				latest := max(costs[0](first), costs[1](second))
				pairs.Push([2][]rules.Pose{AnyHeading(first), AnyHeading(second)}, int64(latest))
			}
		}
	}
	for pairs.Len() > 0 {
		goals, _ := pairs.Pop()
		if script, ok := g.Meet(start, goals); ok {
			return script, true
		}
	}
	return Script{}, false
}
