// Package optimum solves the cases of levels 2 to 4 exactly, by the handout's rules.
package optimum

import (
	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Of returns the best value of a case's measure: the steps on level 2, the technician's
// energy on level 3, and the plan's entries on level 4. It returns false for another
// level, and for a case that cannot be solved. The starts and the leak must be given.
func Of(m *rules.Map, c rules.Case) (value int, ok bool) {
	team := route.NewTeam(m, c)
	switch c.Level {
	case 2, 3:
		script, ok := ToLeak(m, c.Level, team, c.Goals[0])
		return measure(c.Level, team, script.End), ok
	case 4:
		plan := pipeline.Site{Map: m, Leak: c.Goals[0], MaxImpact: c.ImpactLimit}.Shortest()
		return len(plan), plan != nil && team.Steps > 0
	}
	return 0, false
}

// measure returns what level 2 or 3 charges between two states of a team.
func measure(level int, before, after route.Team) int {
	if level == 2 {
		return before.Steps - after.Steps
	}
	return before.Energy[rules.Technician] - after.Energy[rules.Technician]
}

// maxNodes bounds a search's memory, to about 100 MB.
const maxNodes = 400_000

// ToLeak returns the best script for level 2 or 3, within the team's steps and energy.
// The other agent makes way where that helps. Nobody digs or raises.
func ToLeak(m *rules.Map, level int, team route.Team, leak rules.Cell) (route.Script, bool) {
	runner := rules.Engineer
	if level == 3 {
		runner = rules.Technician
	}
	free := newSearch(m, level, runner, team, leak)
	still := free
	still.Still[runner.Other()] = true

	// Nearly always the best way of an agent that is alone does not meet the other.
	alone := team
	alone.Bodies[runner.Other()].Cell = route.Nobody
	script, ok := still.Run(alone)
	if !ok {
		return route.Script{}, false
	}
	if isClear(free.Ground, team, runner, script) {
		script.End.Bodies[runner.Other()] = team.Bodies[runner.Other()]
		return script, true
	}
	script, ok = free.Run(team)
	if ok {
		return script, true
	}
	// The search over both agents was too large, or found nothing.
	return still.Run(team)
}

func newSearch(m *rules.Map, level int, runner rules.Role, start route.Team, leak rules.Cell) route.Search {
	steps := route.Ground{Map: m, Price: route.Price{Step: 1}}.DistancesTo(runner, route.AnyHeading(leak)...)
	energy := route.Ground{Map: m, Price: route.Price{Energy: 1}}.DistancesTo(runner, route.AnyHeading(leak)...)
	return route.Search{
		Ground:   route.Ground{Map: m},
		MaxNodes: maxNodes,
		Cost:     func(team route.Team) int { return measure(level, start, team) },
		Estimate: func(team route.Team, actions route.Actions) int {
			body := team.Bodies[runner]
			jumpedOnLeak := actions[rules.Engineer] == rules.Jump && team.Bodies[rules.Engineer].Cell == leak
			switch {
			case steps.From(body) > team.Steps || energy.From(body) > team.Energy[runner]:
				return route.Unreachable
			case level == 2:
				return steps.From(body)
			case jumpedOnLeak: // That ends level 3 with a loss.
				return route.Unreachable
			}
			return energy.From(body)
		},
		// An agent that starts on the leak has to leave it and come back.
		Done: func(team route.Team, actions route.Actions) bool {
			moved := actions[runner] == rules.Walk || actions[runner] == rules.Jump
			return moved && team.Bodies[runner].Cell == leak
		},
	}
}

// isClear reports whether the runner can follow a script while the other agent idles.
func isClear(ground route.Ground, team route.Team, runner rules.Role, script route.Script) bool {
	body := team.Bodies[runner]
	for _, actions := range script.Actions {
		next, ok := ground.Try(body, actions[runner], team.Bodies[runner.Other()].Cell)
		if !ok {
			return false
		}
		body = next
	}
	return true
}
