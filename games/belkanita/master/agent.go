// Package master is Belkanita's strongest agent. It sees only the seat's views, and uses
// neither chance nor the clock, so a case always goes the same way. It plays the engineer
// and the technician as one mind: what either has seen, both know.
package master

import (
	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// An Agent plays one match.
type Agent struct {
	*knowledge
	// choose returns the actions of the next step.
	choose func() route.Actions
	// plan is the pipe that the agent means to lay, until it has been shown.
	plan rules.Plan
	// script holds the steps that are decided.
	script []route.Actions
}

// New returns the agent for a match.
func New(briefing *rules.Briefing) (*Agent, error) {
	k, err := newKnowledge(briefing)
	if err != nil {
		return nil, err
	}
	a := &Agent{knowledge: k}
	switch briefing.Level {
	case 0:
		a.choose = newPlantHunt(a).choose
	case 1:
		a.choose = newSurvey(k).choose
	case 6:
		a.choose = newProspecting(a).choose
	default:
		a.choose = a.solve
	}
	return a, nil
}

// Act returns the move for a view. It must be given every view of the match, in order.
func (a *Agent) Act(view rules.View) rules.Move {
	seen := a.observe(view)
	actions := a.choose()
	move := rules.Move{
		Engineer:   rules.Choice{Action: actions[rules.Engineer], Draw: seen, Plan: a.plan},
		Technician: rules.Choice{Action: actions[rules.Technician]},
	}
	a.plan = nil
	return move
}

// solve plays the levels whose map is given. All their thinking is in the first step.
func (a *Agent) solve() route.Actions {
	if a.step > 1 {
		return a.follow()
	}
	switch a.level {
	case 2, 3:
		script, _ := optimum.ToLeak(a.known, a.level, a.team, a.leak)
		a.script = script.Actions
	case 4:
		a.plan = pipeline.Site{Map: a.known, Leak: a.leak, MaxImpact: a.impactLimit}.Shortest()
	case 5:
		job, _ := a.site().Lay(a.team)
		a.take(job)
	}
	return a.follow()
}

func (a *Agent) take(job pipeline.Job) {
	a.plan = job.Plan
	a.script = job.Actions
}

// follow takes the next step of the script. Past its end, both agents idle.
func (a *Agent) follow() route.Actions {
	if len(a.script) == 0 {
		return route.Actions{}
	}
	actions := a.script[0]
	a.script = a.script[1:]
	return actions
}
