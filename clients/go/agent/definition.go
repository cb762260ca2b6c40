package agent

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Definition describes an agent and makes one for each match.
type Definition struct {
	Name    string
	Version string
	Summary string   // one line on how it plays
	Games   []string // the names of the games that it plays, or AnyGame
	Options []Option
	// New makes the agent for one match, or says what is wrong with its options.
	// It may be called from several goroutines at once.
	New func(Start) (Agent, error)
}

// Option describes one option of an agent.
type Option struct {
	Name    string
	Summary string // what it does, and its default
}

// Begin makes the agent for a match, after checking that d plays the game and
// knows every option.
func (d Definition) Begin(start Start) (Agent, error) {
	if !d.plays(start.Game) {
		games := strings.ReplaceAll(strings.Join(d.Games, " and "), AnyGame, "custom games")
		return nil, fmt.Errorf("%s plays %s, not %s", d.Name, games, start.Game)
	}
	known := make([]string, len(d.Options))
	for i, option := range d.Options {
		known[i] = option.Name
	}
	for _, name := range slices.Sorted(maps.Keys(start.Options)) {
		if len(known) == 0 {
			return nil, fmt.Errorf("%s takes no options, but was given %q", d.Name, name)
		}
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%s has no option %q: it takes %s", d.Name, name, strings.Join(known, ", "))
		}
	}
	agent, err := d.New(start)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	return agent, nil
}

func (d Definition) plays(game string) bool {
	return slices.Contains(d.Games, game) || IsCustom(game) && slices.Contains(d.Games, AnyGame)
}

// Find returns the definition with the given name that plays a game. Two
// definitions may share a name if they play different games. An empty name finds
// the only one that plays the game.
func Find(definitions []Definition, name, game string) (Definition, error) {
	var names []string
	var found Definition
	for _, d := range definitions {
		if !d.plays(game) {
			continue
		}
		if d.Name == name {
			return d, nil
		}
		names = append(names, d.Name)
		found = d
	}
	switch {
	case len(names) == 0:
		return Definition{}, fmt.Errorf("no agent here plays %.40q", game)
	case name != "":
		return Definition{}, fmt.Errorf("there is no %s agent called %.40q: choose from %s",
			game, name, strings.Join(names, ", "))
	case len(names) > 1:
		return Definition{}, fmt.Errorf("several agents here play %s: name one of %s", game, strings.Join(names, ", "))
	}
	return found, nil
}
