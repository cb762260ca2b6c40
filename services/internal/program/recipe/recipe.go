// Package recipe works out how an agent's files are built and run. It follows their
// agent.yaml, and detects from their contents what that leaves open. It runs nothing.
package recipe

import (
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// Language is what an agent is written in, by the names that `agent init` takes.
type Language string

// The languages that are recognised. Any other needs commands in agent.yaml.
const (
	Python     Language = "python"
	JavaScript Language = "js"
	Go         Language = "go"
	Java       Language = "java"
	CPP        Language = "cpp"
)

// Protocol is how an agent's program talks. An Adapter has a protocol of its own.
type Protocol string

// The general protocols.
const (
	Stdio      Protocol = "stdio"      // JSON lines
	GRPC       Protocol = "grpc"       // AgentService, at $PALESTRA_LISTEN
	Controller Protocol = "controller" // one run for each move: see ControllerGame
)

// Options narrow what counts as an agent.
type Options struct {
	// Game is the game that it must be able to play, or empty for any.
	Game string
	// SourceOnly ignores the files that are already compiled, except jars.
	SourceOnly bool
}

// Recipe says how to build and run an agent.
type Recipe struct {
	// Language is empty if it is none of those above.
	Language Language
	Protocol Protocol
	// Adapter is set if the agent was written for a course's engine.
	Adapter *Adapter
	// Needs is what the machine must have.
	Needs []Runtime

	// Main is the file at which the program starts, and Sources are all those to
	// compile. They are empty if agent.yaml gives the commands Build and Run.
	Main       string
	Sources    []string
	Build, Run string
	// StateFile is where a controller wants the state written before each move.
	StateFile string
	// Files are those of the bundle that may be used, and Ignored are the compiled ones that may not.
	Files, Ignored []string
}

// Jars returns the Java libraries among the files.
func (r Recipe) Jars() []string {
	return filter(r.Files, func(name string) bool { return extension(name) == ".jar" })
}

// Notes returns, as sentences, what is done with the files that come compiled.
func (r Recipe) Notes() (notes []string) {
	if len(r.Ignored) > 0 {
		notes = append(notes, ignoredNote(r.Ignored))
	}
	if jars := r.Jars(); len(jars) > 0 && slices.Contains(r.Needs, Java.runtime()) {
		notes = append(notes, fmt.Sprintf("These jars were used as they came: %s.", list(jars)))
	}
	return notes
}

func ignoredNote(names []string) string {
	return fmt.Sprintf("Agents are built from source, so these were ignored: %s.", list(names))
}

// Detect returns a bundle's recipe. It recognises the courses' interfaces of the given
// games. An error is the fault of the bundle's files, and says how to fix them.
func Detect(b *bundle.Bundle, games game.Catalog, options Options) (Recipe, error) {
	f := newFiles(b, games, options.SourceOnly)
	f.interfaces.prefer(options.Game)
	r, err := detect(f)
	if err == nil && options.Game != "" {
		err = r.checkGame(f, options.Game)
	}
	if err == nil {
		return r, nil
	}
	if len(f.ignored) > 0 {
		err = fmt.Errorf("%w\n%s", err, ignoredNote(f.ignored))
	}
	return Recipe{}, err
}

func detect(f *Files) (Recipe, error) {
	s, err := readSettings(f)
	if err != nil {
		return Recipe{}, err
	}
	return s.recipe(f)
}

// recipe detects what the settings leave open.
func (s settings) recipe(f *Files) (Recipe, error) {
	var err error
	r := Recipe{
		Protocol:  s.Protocol,
		Main:      s.Main,
		Build:     s.Build,
		Run:       s.Run,
		StateFile: s.StateFile,
		Files:     f.names,
		Ignored:   f.ignored,
	}
	if r.Main == "" && r.Run == "" {
		if r.Main, err = f.findMain(); err != nil {
			return Recipe{}, err
		}
	}
	if r.Protocol == "" {
		if r.Protocol, err = f.findProtocol(r.Main, r.Run); err != nil {
			return Recipe{}, err
		}
	}
	r.Adapter = f.interfaces.adapterFor(r.Protocol)
	if r.Sources, err = f.sources(r.Main, r.Adapter); err != nil {
		return Recipe{}, err
	}

	r.Language = LanguageOf(r.Main)
	switch {
	case r.Run != "":
		r.Language = f.commonestLanguage()
		r.Needs = slices.Concat(runtimesIn(r.Build), runtimesIn(r.Run))
	case r.Language != "":
		r.Needs = []Runtime{r.Language.runtime()}
	default:
		r.Needs = runtimesIn(shebangOf(f.Text(r.Main)))
	}
	r.Needs = append(r.Needs, s.Needs...)
	slices.Sort(r.Needs)
	r.Needs = slices.Compact(r.Needs)
	return r, nil
}

// checkGame returns an error if the agent has a course's interface that a game lacks.
func (r Recipe) checkGame(f *Files, gameName string) error {
	all := f.interfaces
	switch {
	case all.accepts(gameName, r.Protocol):
		return nil
	case r.Protocol == Controller:
		return fmt.Errorf("it is a %s, and cannot play %s", all.controller().Name, gameName)
	case r.Adapter != nil:
		if own := all.adapters[0]; own.game == gameName {
			if otherEdition := own.checkLeftovers(f); otherEdition != nil {
				return otherEdition
			}
		}
		return fmt.Errorf("%s is a %s, and cannot play %s", r.Main, r.Adapter.Name, gameName)
	}
	return nil
}
