package match

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

var tasks = [rules.LastLevel + 1]string{
	"both agents must reach a plant",
	"the agents must draw the roads and paths",
	"the engineer must reach the leak in the fewest steps",
	"the technician must reach the leak with the least energy",
	"the engineer must plan the shortest pipe",
	"the agents must lay a pipe from the leak to a plant",
	"the agents must explore, and lay a pipe from the leak to a plant",
}

var endings = map[world.Ending]string{
	world.GoalReached:       "the level's goal was reached",
	world.PlanJudged:        "the plan was judged",
	world.Fell:              "an agent fell",
	world.OutOfEnergy:       "an agent's energy ran out",
	world.TooMuchImpact:     "the impact reached its limit",
	world.OutOfSteps:        "the steps ran out",
	world.OutOfThinkingTime: "an agent's thinking time ran out",
}

// caption says what the task is, what the agents have just done, or why the match ended.
func caption(w *world.World) string {
	switch {
	case w.Steps == 0:
		return fmt.Sprintf("Level %d: %s.", w.Case.Level, tasks[w.Case.Level])
	case w.Ending != "":
		return "The match ended because " + endings[w.Ending] + ". " + verdict(w)
	}
	var parts []string
	for _, agent := range w.Agents {
		part := fmt.Sprintf("%s: %s", agent.Role, agent.Action)
		if agent.Collided {
			part += " (collision)"
		}
		parts = append(parts, fmt.Sprintf("%s, energy %d", part, agent.Energy))
	}
	return strings.Join(parts, " · ")
}

func verdict(w *world.World) string {
	shortfall := w.Shortfall()
	switch {
	case shortfall == nil:
		return "Success."
	case w.Success():
		return fmt.Sprintf("The course's engine says success, but %v.", shortfall)
	}
	return fmt.Sprintf("No success: %v.", shortfall)
}
