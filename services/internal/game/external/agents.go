package external

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// These words take the place of a path under agents.
const (
	// ownProgram is the game's program, which offers an agent of the entry's name.
	ownProgram = "game"
	// SearchAgent is the agent that the game SDKs offer for every open game.
	SearchAgent = "mcts"
)

// agentPath returns the path in an entry under agents, or "" if the agent is in the game's program.
func agentPath(entry string) string {
	target, _, _ := strings.Cut(entry, ":")
	if target == ownProgram || target == SearchAgent {
		return ""
	}
	return slashed(target)
}

// belongsToAgent reports whether a file is one of an agent's, and so is not the game's.
func (m *manifest) belongsToAgent(name string) bool {
	for _, entry := range m.Agents {
		if target := agentPath(entry); target != "" && isWithin(name, m.homeOf(target)) {
			return true
		}
	}
	return false
}

// homeOf returns what belongs to the agent at a path: the folder that it is in, since its helpers
// are there too, unless the game's program is in that folder.
func (m *manifest) homeOf(target string) string {
	if folder := path.Dir(target); folder != "." && !isWithin(slashed(m.Main), folder) {
		return folder
	}
	return target
}

func isWithin(name, place string) bool { return name == place || strings.HasPrefix(name, place+"/") }

// packAgents returns the game's agents in the order of game.yaml, and packs those that have files.
// The names are those of all the folder's files.
func (k *Kind) packAgents(names []string) ([]*gamev1.Agent, error) {
	m := k.manifest
	k.AgentFiles = map[string]*bundle.Bundle{}
	k.MissingAgents = map[string]error{}
	section := m.file.Section("agents")
	if err := section.AddAll(m.file, "agents"); err != nil {
		return nil, err
	}
	var agents []*gamev1.Agent
	for _, name := range section.Names() {
		agent, err := k.packAgent(name, names)
		switch {
		case err != nil:
			return nil, m.file.Errorf("agents."+name, "%w", err)
		case agent != nil:
			agents = append(agents, agent)
		}
	}
	if _, listed := m.Agents[SearchAgent]; !listed && m.Open && usesGameSDK(k.Files) {
		agents = append(agents, &gamev1.Agent{Name: SearchAgent, Argument: SearchAgent})
	}
	return agents, nil
}

// packAgent reads the entry "TARGET[:KEY=VALUE,…]". It returns nil if the files are not there.
func (k *Kind) packAgent(name string, names []string) (*gamev1.Agent, error) {
	m := k.manifest
	word, options, _ := strings.Cut(m.Agents[name], ":")
	agent := &gamev1.Agent{Name: name, Options: map[string]string{}}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' }) {
		key, value, ok := strings.Cut(option, "=")
		if !ok {
			return nil, fmt.Errorf("%.40q is not an option: write PATH:KEY=VALUE", option)
		}
		agent.Options[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	target := agentPath(m.Agents[name])
	switch {
	case word == ownProgram:
		agent.Argument = name
		return agent, nil
	case word == SearchAgent:
		agent.Argument = SearchAgent
		return agent, nil
	case !fs.ValidPath(target) || target == ".":
		return nil, fmt.Errorf("%.200q is not inside the game's folder: move the agent there", word)
	case !slices.ContainsFunc(names, func(file string) bool { return isWithin(file, target) }):
		k.MissingAgents[name] = m.file.Errorf("agents."+name, "the agent %s is not there: no file %.200q", name, target)
		return nil, nil
	}
	files, err := k.agentBundle(target, names)
	if err != nil {
		return nil, err
	}
	k.AgentFiles[name] = files
	agent.Files = files.Spec()
	return agent, nil
}

// agentBundle packs a folder as any agent's. It packs a single file together with the game's
// files, so that the agent can use the rules.
func (k *Kind) agentBundle(target string, names []string) (*bundle.Bundle, error) {
	isFile := slices.Contains(names, target)
	needed := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if isFile {
			return k.manifest.belongsToAgent(name) && !isWithin(name, k.manifest.homeOf(target))
		}
		return !isWithin(name, target)
	})
	files, err := bundle.PackFiles(filesIn(k.folder, needed))
	if err == nil && isFile {
		files, err = recipe.WithMain(files, nil, target)
	}
	if err != nil {
		return nil, err
	}
	_, err = AgentRecipe(files)
	return files, err
}

// AgentRecipe returns how the files of one of a game's own agents are built and run.
func AgentRecipe(files *bundle.Bundle) (recipe.Recipe, error) {
	return recipe.Detect(files, nil, recipe.Options{})
}

// Options returns the options of a game's own agent: those that a seat gives, over those of
// game.yaml. For a team, the search agent is told which metric to make the most of.
func Options(definition *gamev1.Definition, agent *gamev1.Agent, given map[string]string) map[string]string {
	options := map[string]string{}
	if agent.GetArgument() == SearchAgent && definition.GetTeam() {
		goal := definition.GetMetrics()[0]
		options["metric"] = goal.GetName()
		if goal.GetLowerIsBetter() {
			options["metric"] = "-" + goal.GetName()
		}
	}
	maps.Copy(options, agent.GetOptions())
	maps.Copy(options, given)
	return options
}

var importsGameSDK = regexp.MustCompile(`(?m)^\s*(from|import)\s+palestra\b|palestra/clients/go/game"`)

// usesGameSDK reports whether a game is written on the Python or the Go SDK.
func usesGameSDK(files *bundle.Bundle) bool {
	return slices.ContainsFunc(files.Names(), func(name string) bool {
		source, _ := files.File(name)
		return recipe.LanguageOf(name) != "" && importsGameSDK.Match(source)
	})
}

// OwnAgent returns the agent of a game's that a seat's address names, or nil if it names none.
func OwnAgent(definition *gamev1.Definition, address string) *gamev1.Agent {
	name, _, _ := strings.Cut(address, ":")
	for _, agent := range definition.GetAgents() {
		if agent.GetName() == name {
			return agent
		}
	}
	return nil
}

// Sums returns the sums of the bundles that a match needs for its game: first the game's files,
// and then those of its own agents that have a seat. A service or a built-in game needs none.
func Sums(spec *matchv1.Spec) []string {
	definition := spec.GetCustom().GetDefinition()
	addresses := []string{definition.GetProgram()}
	for _, seat := range spec.GetSeats() {
		addresses = append(addresses, OwnAgent(definition, seat.GetAgent()).GetFiles())
	}
	var sums []string
	for _, address := range addresses {
		if sum, ok := strings.CutPrefix(address, "files:"); ok && !slices.Contains(sums, sum) {
			sums = append(sums, sum)
		}
	}
	return sums
}
