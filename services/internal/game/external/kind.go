// Package external reads a game that speaks the game protocol: a folder with a game.yaml, a
// gRPC service, or a Go game that is linked in.
//
// It runs no program. A Kind plans scenarios whose specs describe the game, and seat.Host
// starts the game from such a spec. Package protocol holds the conversation.
package external

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// Kind is a game whose game.yaml has been read. It never changes.
type Kind struct {
	game.Defined

	manifest *manifest
	// folder holds the files that settings may name. It may be nil.
	folder fs.FS

	// Files are the game's program and data, without its agents and assignments. They are nil
	// for a service and for a game that is linked in.
	Files *bundle.Bundle
	// AgentFiles are the files of its own agents, by the agents' names.
	AgentFiles map[string]*bundle.Bundle
	// MissingAgents has an error for each agent in game.yaml whose files are not there, by name.
	// The game is usable without them, since a handout may leave some out.
	MissingAgents map[string]error
	// Path is the user's own folder that the game was read from, if it was. Only such a game may
	// run outside the sandbox.
	Path string

	newSession func() protocol.Session // set if the game is linked in
}

// Link returns a game that runs inside this process. The folder has its game.yaml, and the
// files that its settings may name. Each match calls newSession once.
func Link(folder fs.FS, newSession func() protocol.Session) (*Kind, error) {
	m, err := manifestIn(folder, FileName)
	if err != nil {
		return nil, err
	}
	setup, err := m.setup(protocol.BuiltIn, nil)
	if err != nil {
		return nil, err
	}
	return &Kind{Defined: game.Defined{Setup: setup}, manifest: m, folder: folder, newSession: newSession}, nil
}

// Start implements game.Kind. It works only for a game that is linked in.
func (k *Kind) Start(ctx context.Context, spec *matchv1.Spec) (game.Instance, error) {
	if k.newSession == nil {
		return k.Defined.Start(ctx, spec)
	}
	if err := k.Inspect(spec); err != nil {
		return nil, err
	}
	match, err := protocol.Begin(ctx, spec, k.newSession())
	if err != nil {
		return nil, err
	}
	return match, nil
}

// Inspect implements game.Kind. A spec may not give a game other seats, metrics or secrecy than
// it has, since pages and marks rely on them.
func (k *Kind) Inspect(spec *matchv1.Spec) error {
	if err := k.Defined.Inspect(spec); err != nil {
		return err
	}
	claimed := proto.CloneOf(spec.GetCustom().GetDefinition())
	claimed.Seats = k.Definition().GetSeats()
	claimed.MaxTurns = k.Definition().GetMaxTurns()
	claimed.Summary = k.Definition().GetSummary()
	if !proto.Equal(claimed, k.Definition()) {
		return fmt.Errorf("the spec's definition is not that of %s", k.Setup.GetGame())
	}
	return nil
}

// Resized implements game.Resizer.
func (k *Kind) Resized(seats int) game.Kind {
	resized := *k
	resized.Setup = proto.CloneOf(k.Setup)
	resized.Setup.Definition.Seats = uint32(seats)
	return &resized
}

// Statement returns the text that explains the game to students, in Markdown. It is the file that
// game.yaml names as its statement, or else README.md. It is empty if there is neither.
func (k *Kind) Statement() string {
	text, _ := k.readOwn(cmp.Or(k.manifest.Statement, "README.md")) // reading the folder has checked the first
	return text
}

// Adapter implements recipe.AdapterGame.
func (k *Kind) Adapter() *recipe.Adapter { return k.manifest.Interface }

// Examples implements game.Exampler, with the game's folder examples.
func (k *Kind) Examples() fs.FS { return k.subfolder("examples") }

// Starter returns the game's own starter in a language, which is in its folder starters/LANGUAGE.
// It is empty if there is none.
func (k *Kind) Starter(language string) fs.FS { return k.subfolder("starters/" + language) }

func (k *Kind) subfolder(name string) fs.FS {
	if k.folder == nil {
		return embed.FS{}
	}
	folder, err := fs.Sub(k.folder, name)
	if err != nil {
		return embed.FS{}
	}
	return folder
}

// Info implements game.Kind. The agents that game.yaml lists are sample agents, unless their files
// are missing. Those of a game that is linked in are built-in agents.
func (k *Kind) Info() game.Info {
	info := k.Defined.Info()
	if k.newSession != nil {
		info.SampleAgents = append(info.SampleAgents, slices.Sorted(maps.Keys(k.manifest.Agents))...)
	}
	for _, agent := range k.Definition().GetAgents() {
		if _, listed := k.manifest.Agents[agent.GetName()]; listed {
			info.SampleAgents = append(info.SampleAgents, agent.GetName())
		}
	}
	return info
}

// Bundles returns the files of the game and of all its agents.
func (k *Kind) Bundles() []*bundle.Bundle {
	if k.Files == nil {
		return nil
	}
	bundles := []*bundle.Bundle{k.Files}
	for _, name := range slices.Sorted(maps.Keys(k.AgentFiles)) {
		bundles = append(bundles, k.AgentFiles[name])
	}
	return bundles
}
