package recipe

import (
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// A game may accept submissions that were written for its course's own interface. Such an
// interface takes one of two forms: a controller, or an Adapter.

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
	*Adapter
	game string
}

func interfacesOf(games game.Catalog) interfaces {
	var all interfaces
	for _, kind := range games {
		name := kind.Info().Name
		if g, ok := kind.(ControllerGame); ok {
			all.controllers = append(all.controllers, gameController{ControllerInfo: g.ControllerInfo(), game: name})
		}
		if g, ok := kind.(AdapterGame); ok && g.Adapter() != nil {
			// A game that was added to the catalogue has the first claim, since it may be a copy of another.
			all.adapters = slices.Insert(all.adapters, 0, gameAdapter{Adapter: g.Adapter(), game: name})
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
		if name := string(adapter.Protocol); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// adapterFor returns the adapter that has a protocol, or nil.
func (all interfaces) adapterFor(protocol Protocol) *Adapter {
	for _, adapter := range all.adapters {
		if adapter.Protocol == protocol {
			return adapter.Adapter
		}
	}
	return nil
}

// prefer puts a game's adapter before the others, so that it has the first claim on any files.
func (all interfaces) prefer(gameName string) {
	if i := slices.IndexFunc(all.adapters, func(a gameAdapter) bool { return a.game == gameName }); i > 0 {
		all.adapters[0], all.adapters[i] = all.adapters[i], all.adapters[0]
	}
}

// accepts reports whether a game has the course's interface that a protocol names.
func (all interfaces) accepts(gameName string, protocol Protocol) bool {
	if protocol == Controller {
		return slices.ContainsFunc(all.controllers, func(c gameController) bool { return c.game == gameName })
	}
	return slices.ContainsFunc(all.adapters, func(a gameAdapter) bool {
		return a.game == gameName && a.Protocol == protocol
	})
}
