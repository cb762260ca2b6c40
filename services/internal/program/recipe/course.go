package recipe

import (
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// A game may accept submissions that were written for its course's own interface. This
// file has the two forms that such an interface can take: a controller and an adapter.

// ControllerGame is a game that controllers can play. A controller is a program that is
// started anew for each move. It gets the state as its last argument, and prints its move.
type ControllerGame interface {
	ControllerInfo() ControllerInfo
}

// ControllerInfo says how to recognise a game's controllers, and how to speak of them.
type ControllerInfo struct {
	// Name is what messages call one, after "a".
	Name string
	// ReplyKey and StateKey are words of the reply and of the state. A controller's code
	// has them, and the code of other agents is unlikely to.
	ReplyKey, StateKey string
	// TimeKey is the state's key for the time that is left.
	TimeKey string
	// ExampleReply and ExampleStateFile are shown in advice.
	ExampleReply, ExampleStateFile string
}

// ControllerOf returns the description of a catalogue's controllers. It is that of the
// first game that has any, or else a general one.
func ControllerOf(games game.Catalog) ControllerInfo { return interfacesOf(games).controller() }

// AdapterGame is a game whose course has students write C++ for an engine of its own.
type AdapterGame interface {
	Adapter() Adapter
}

// Adapter takes the place of a course's engine. It recognises the submissions that were
// written for that engine, and links them with a main function that speaks JSON lines.
type Adapter interface {
	// Info describes the adapter.
	Info() AdapterInfo

	// FindMain returns the files that could be a submission's main file. It returns none
	// if the files are an agent of another kind.
	FindMain(files *Files) []string
	// IsMain reports whether a file is written as a submission's main file is.
	IsMain(files *Files, name string) bool
	// Helpers returns the files that must be compiled with a main file.
	Helpers(files *Files, main string) []string

	// Library returns the adapter's own code, by path. The file LibrarySource is compiled
	// once for all submissions, and they may include the others.
	Library() map[string][]byte
	// LayOut arranges a submission's files, given by path, for a compiler.
	LayOut(r Recipe, files map[string][]byte, compiler toolchain.Installation) Layout
	// Explain returns a likely reason for the errors in a compiler's log, or "".
	Explain(log string) string
}

// LibrarySource is the file of an adapter's library that has the main function.
const LibrarySource = "adapter.cpp"

// AdapterInfo describes an adapter.
type AdapterInfo struct {
	// Protocol is its name in agent.yaml.
	Protocol Protocol
	// Name is what messages call a submission, after "a". Description is a longer form.
	Name, Description string
}

// Layout is a submission as an adapter has arranged it.
type Layout struct {
	// Files are all that the build's folder holds, by path.
	Files map[string][]byte
	// Sources are the files to compile, and Options are given to the compiler.
	Sources, Options []string
}

// interfaces are the courses' interfaces in a catalogue.
type interfaces struct {
	controllers []gameController
	adapters    []gameAdapter
}

type gameController struct {
	ControllerInfo
	game string
}

type gameAdapter struct {
	Adapter
	game string
}

func interfacesOf(games game.Catalog) interfaces {
	var all interfaces
	for _, kind := range games {
		name := kind.Info().Name
		if g, ok := kind.(ControllerGame); ok {
			all.controllers = append(all.controllers, gameController{ControllerInfo: g.ControllerInfo(), game: name})
		}
		if g, ok := kind.(AdapterGame); ok {
			all.adapters = append(all.adapters, gameAdapter{Adapter: g.Adapter(), game: name})
		}
	}
	return all
}

func (all interfaces) controller() ControllerInfo {
	if len(all.controllers) > 0 {
		return all.controllers[0].ControllerInfo
	}
	return ControllerInfo{Name: "controller", ExampleStateFile: "state.json"}
}

// protocols returns every value that agent.yaml may give as its protocol.
func (all interfaces) protocols() []string {
	names := []string{string(Stdio), string(GRPC), string(Controller)}
	for _, adapter := range all.adapters {
		names = append(names, string(adapter.Info().Protocol))
	}
	return names
}

// adapterFor returns the adapter that has a protocol, or nil.
func (all interfaces) adapterFor(protocol Protocol) Adapter {
	for _, adapter := range all.adapters {
		if adapter.Info().Protocol == protocol {
			return adapter.Adapter
		}
	}
	return nil
}

// accepts reports whether a game has the course's interface that a protocol names.
func (all interfaces) accepts(gameName string, protocol Protocol) bool {
	if protocol == Controller {
		return slices.ContainsFunc(all.controllers, func(c gameController) bool { return c.game == gameName })
	}
	return slices.ContainsFunc(all.adapters, func(a gameAdapter) bool {
		return a.game == gameName && a.Info().Protocol == protocol
	})
}
