package world

import (
	"errors"
	"fmt"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Success returns the verdict of the course's engine. It is false until the match is over.
func (w *World) Success() bool {
	engineer, technician := &w.Agents[rules.Engineer], &w.Agents[rules.Technician]
	switch {
	case w.Ending == "":
		return false
	case w.Case.Level == 0:
		return w.Steps < w.Case.Steps && engineer.Energy > 0 && technician.Energy > 0
	case w.Case.Level == 1:
		return !engineer.Fell && !technician.Fell
	}
	return w.won
}

// Shortfall gives the honest verdict: it says why the level's task was not really done,
// or returns nil. It is nil only if Success is true.
func (w *World) Shortfall() error {
	for _, agent := range w.Agents {
		if agent.Fell {
			return fmt.Errorf("the %s fell", agent.Role)
		}
	}
	if err := w.taskShortfall(); err != nil {
		return err
	}
	if !w.Success() {
		return errors.New("the course's engine does not count it")
	}
	return nil
}

func (w *World) taskShortfall() error {
	switch w.Case.Level {
	case 0:
		if !w.OnPlants() {
			return errors.New("the agents are not both on a plant")
		}
	case 2, 3:
		if runner, _ := w.runner(); runner.Cell != w.Leak {
			return fmt.Errorf("the %s is not on the leak", runner.Role)
		}
	case 4:
		plan := w.Agents[rules.Engineer].Plan
		if err := plan.Validate(w.Map, w.Leak, w.Case.ImpactLimit); err != nil {
			return err
		}
		return plan.Buildable(w.Map)
	case 5, 6:
		switch {
		case !w.won:
			return errors.New("no pipe joins the leak to a plant")
		case w.Impact > w.Case.ImpactLimit:
			return fmt.Errorf("the impact is %d, and the limit is %d", w.Impact, w.Case.ImpactLimit)
		case !w.pipeReachesPlant(rules.Flows):
			return errors.New("the pipe does not run level or down by 1 all the way")
		}
	}
	return nil
}

// OnPlants reports whether both agents are on a plant.
func (w *World) OnPlants() bool {
	return w.Map.At(w.Agents[rules.Engineer].Cell) == rules.Plant &&
		w.Map.At(w.Agents[rules.Technician].Cell) == rules.Plant
}

// EnergyUsed returns what an agent has spent, less what it has gained by resting.
func (w *World) EnergyUsed(role rules.Role) int { return w.Case.Energy - w.Agents[role].Energy }
