package playcmd

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// ExampleAgents returns as many built-in agents as a match of a game needs, for examples
// in help texts. The first is stronger than the rest, if the game has two sample agents.
func ExampleAgents(info game.Info) []string {
	agents := make([]string, info.Entrants())
	for i := range agents {
		agents[i] = "random"
	}
	if len(info.SampleAgents) > 1 {
		agents[0] = info.SampleAgents[1]
	}
	return agents
}

func (g *gameCommand) Help() string {
	info := g.kind.Info()
	var help strings.Builder
	help.WriteString(agentsHelp)
	if own := game.DefinitionOf(g.kind).GetAgents(); len(own) > 0 {
		var names []string
		for _, agent := range own {
			names = append(names, agent.GetName())
		}
		fmt.Fprintf(&help, "The game's own agents go by their names: %s.\n\n", strings.Join(names, ", "))
	}
	if info.Mode == game.Versus {
		help.WriteString("A single match begins at the game's usual start, if it has one. In a series, the agents " +
			"change seats after each match, and play each random start once from every seat.\n\n")
	}
	agents := strings.Join(ExampleAgents(info), " ")
	help.WriteString("Examples:\n")
	fmt.Fprintf(&help, "  palestra play %s %s --record match.jsonl\n", g.word, agents)
	fmt.Fprintf(&help, "  palestra play %s %s --games %d\n", g.word, agents, 10*info.Entrants())
	if hasTwoRivals(info) {
		fmt.Fprintf(&help, "  palestra play %s new=./new old=./old --sprt --move-time 20ms\n", g.word)
	}
	if info.Mode == game.Team {
		fmt.Fprintf(&help, "  palestra play %s new=./new old=./old --games 20\n", g.word)
	}
	return help.String()
}
