// Package recipe works out how an agent's files are built and run: from their
// agent.yaml, or else from what they show. It runs nothing.
package recipe

import (
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"

	"github.com/palestra-arena/palestra/clients/go/agent"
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

// Protocol is how an agent's program talks.
type Protocol string

// The protocols.
const (
	Stdio      Protocol = "stdio"      // JSON lines
	GRPC       Protocol = "grpc"       // AgentService, at $PALESTRA_LISTEN
	Controller Protocol = "controller" // the knight course's
	// Jugador is the Belkan course's C++ class, which speaks JSON lines once it is
	// linked with our main.
	Jugador Protocol = "jugador"
)

// Options narrow what counts as an agent.
type Options struct {
	// Game is the game that it must be able to play, or empty for any.
	Game string
	// SourceOnly ignores all that comes already compiled, except jars.
	SourceOnly bool
}

// Recipe says how to build and run an agent.
type Recipe struct {
	// Language is empty if it is none of those above.
	Language Language
	Protocol Protocol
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

// Detect returns a bundle's recipe. An error is the fault of its files, and says how
// to fix that.
func Detect(b *bundle.Bundle, _ game.Catalog, options Options) (Recipe, error) {
	t := newTree(b, options.SourceOnly)
	r, err := detect(t, options)
	if err != nil && len(t.ignored) > 0 {
		err = fmt.Errorf("%w\n%s", err, ignoredNote(t.ignored))
	}
	return r, err
}

func detect(t *tree, options Options) (Recipe, error) {
	s, err := readSettings(t)
	if err != nil {
		return Recipe{}, err
	}
	r := Recipe{Protocol: s.Protocol, Main: s.Main, Build: s.Build, Run: s.Run, StateFile: s.StateFile}
	r.Files, r.Ignored = t.names, t.ignored
	if err := r.complete(t); err != nil {
		return Recipe{}, err
	}
	r.Needs = slices.Compact(slices.Sorted(slices.Values(append(r.Needs, s.Needs...))))

	switch {
	case r.Protocol == Controller && options.Game == agent.Belkan:
		return Recipe{}, fmt.Errorf("it is a knight controller, and cannot play %s", options.Game)
	case r.Protocol == Jugador && options.Game == agent.Knights:
		return Recipe{}, fmt.Errorf("%s is a Belkan player, and cannot play %s", r.Main, options.Game)
	}
	return r, nil
}

// complete fills in what agent.yaml left open.
func (r *Recipe) complete(t *tree) (err error) {
	if r.Run != "" {
		r.Needs = slices.Concat(runtimesIn(r.Build), runtimesIn(r.Run))
		r.Language = t.commonestLanguage()
	} else {
		if r.Main == "" {
			if r.Main, err = t.findMain(); err != nil {
				return err
			}
		}
		if r.Language = languageOf(r.Main); r.Language != "" {
			r.Needs = []Runtime{r.Language.runtime()}
		} else {
			r.Needs = runtimesIn(shebangOf(t.text(r.Main)))
		}
	}
	if r.Protocol == "" {
		if r.Protocol, err = t.findProtocol(r.Main, r.Run); err != nil {
			return err
		}
	}
	r.Sources = t.sources(r.Main, r.Protocol)
	return nil
}
