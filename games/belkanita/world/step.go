package world

import "github.com/palestra-arena/palestra/games/belkanita/rules"

// An Ending says why a match is over.
type Ending string

// The endings. If several come in one step, the first of these is given.
const (
	GoalReached       Ending = "goal_reached"
	PlanJudged        Ending = "plan_judged"
	Fell              Ending = "fell"
	OutOfEnergy       Ending = "out_of_energy"
	TooMuchImpact     Ending = "too_much_impact"
	OutOfSteps        Ending = "out_of_steps"
	OutOfThinkingTime Ending = "out_of_thinking_time"
)

// LastStepIsNext reports whether the next step is the one in which neither agent is
// asked. Play must still be called for it, with any move.
func (w *World) LastStepIsNext() bool { return w.Steps+1 == w.Case.Steps }

// Play plays one step of a match that is not over.
func (w *World) Play(move rules.Move) {
	allAsked := true
	for role, choice := range [2]rules.Choice{move.Engineer, move.Technician} {
		if !w.choose(&w.Agents[role], choice) {
			allAsked = false
		}
	}
	w.Steps++
	w.called, w.reshaped, w.joined = false, false, nil
	w.act(&w.Agents[rules.Engineer])
	w.act(&w.Agents[rules.Technician])
	if w.called {
		w.print("Se mantiene activo el COME al Tech")
	}
	engineer, technician := &w.Agents[rules.Engineer], &w.Agents[rules.Technician]
	switch {
	case w.Case.Level == 0:
		w.goalMet = w.OnPlants()
		engineer.Strayed = engineer.Strayed || w.offRoad(engineer)
		technician.Strayed = technician.Strayed || w.offRoad(technician)
	case w.Case.Level == 4 && allAsked && len(engineer.Plan) > 0:
		w.goalMet = true
		w.won = engineer.Plan.Validate(w.Map, w.Leak, w.Case.ImpactLimit) == nil
	}
	w.Ending = w.ending(allAsked)
}

// choose takes an agent's choice, and reports whether the agent was asked for it. Its
// drawings count in either case.
func (w *World) choose(agent *Agent, choice rules.Choice) bool {
	for _, stroke := range choice.Draw {
		w.Draw(agent.Role, stroke)
	}
	if choice.Plan != nil {
		agent.Plan = choice.Plan
	}
	if choice.Route != nil {
		agent.Route = choice.Route
	}
	agent.Action = rules.Idle
	switch {
	case w.LastStepIsNext():
		w.print("Se agotaron los instantes de simulacion")
		return false
	case agent.Seconds > ThinkingSeconds:
		w.print("Se agoto el tiempo de deliberacion!")
		return false
	}
	agent.Action = choice.Action
	agent.Seconds += choice.Seconds
	return true
}

func (w *World) offRoad(agent *Agent) bool {
	switch w.Map.At(agent.Cell) {
	case rules.Road, rules.Shoes, rules.Plant:
		return false
	case rules.Forest:
		return agent.Role != rules.Technician || !agent.Shoes
	}
	return true
}

func (w *World) ending(allAsked bool) Ending {
	engineer, technician := &w.Agents[rules.Engineer], &w.Agents[rules.Technician]
	switch {
	case w.goalMet && w.Case.Level == 4:
		return PlanJudged
	case w.goalMet:
		return GoalReached
	case engineer.Fell || technician.Fell:
		return Fell
	case engineer.Energy == 0 || technician.Energy == 0:
		return OutOfEnergy
	case w.Impact >= w.Case.ImpactLimit:
		return TooMuchImpact
	case w.Steps == w.Case.Steps:
		return OutOfSteps
	case !allAsked:
		return OutOfThinkingTime
	}
	return ""
}
