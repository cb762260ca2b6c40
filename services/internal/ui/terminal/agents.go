package terminal

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/plain"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// Agents is what `agent list` shows.
type Agents []agentEntry

type agentEntry struct {
	Name    string        `json:"name"`
	Version string        `json:"version"`
	Games   []string      `json:"games"`
	Summary string        `json:"summary"`
	Options []optionEntry `json:"options"`
}

type optionEntry struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// NewAgents returns the list of what a service offers.
func NewAgents(offered []*agentv1.AgentInfo) Agents {
	agents := Agents{}
	for _, info := range offered {
		entry := agentEntry{
			Name:    info.GetName(),
			Version: info.GetVersion(),
			Games:   info.GetGames(),
			Summary: info.GetSummary(),
			Options: []optionEntry{},
		}
		for _, option := range info.GetOptions() {
			entry.Options = append(entry.Options, optionEntry{Name: option.GetName(), Summary: option.GetSummary()})
		}
		agents = append(agents, entry)
	}
	return agents
}

// String returns a table with each agent's options below it.
func (agents Agents) String() string {
	clean := func(text string) string { return plain.Line(text, 200) }
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "agent\tplays\thow")
	for _, a := range agents {
		games := strings.ReplaceAll(strings.Join(a.Games, ", "), agent.AnyGame, "custom games")
		fmt.Fprintf(table, "%s\t%s\t%s\n", clean(a.Name), clean(games), clean(a.Summary))
		for _, option := range a.Options {
			fmt.Fprintf(table, "\t\t  %s=  %s\n", clean(option.Name), clean(option.Summary))
		}
	}
	table.Flush()
	return text.String()
}
