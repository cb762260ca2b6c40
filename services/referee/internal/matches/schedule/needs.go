package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// upload is some uploaded files, taken as a game or as an agent.
type upload struct {
	sum    string
	isGame bool
}

// needsOf returns what a worker must have to seat an agent in a game, whose definition may be nil.
func (s *Schedule) needsOf(
	ctx context.Context, definition *gamev1.Definition, agent string, limits *matchv1.Limits,
) ([]string, error) {
	needs := ability.ForEnvironment(limits.GetEnvironment())
	if address, _ := seat.Parse(agent); address.Kind == seat.Files && address.Options != nil {
		needs = append(needs, ability.Environments)
	}
	var uploads []upload
	if definition != nil {
		needs = append(needs, ability.GameProtocol)
	}
	if sum, hasFiles := sumOf(definition.GetProgram()); hasFiles {
		uploads = append(uploads, upload{sum: sum, isGame: true})
	}
	if sum, hasFiles := sumOf(resolve(definition, agent)); hasFiles {
		uploads = append(uploads, upload{sum: sum})
	}
	if agent == string(seat.Join) {
		needs = append(needs, ability.Lobby)
	}
	for _, u := range uploads {
		own, err := s.needsOfUpload(ctx, u)
		// A student may have handed in a game's very files, and been erased. The worker then says so.
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		needs = slices.Concat(needs, own)
	}
	return needs, nil
}

// resolve returns the files of a game's own agent if it has some, and any other agent as it is.
func resolve(definition *gamev1.Definition, agent string) string {
	return cmp.Or(external.OwnAgent(definition, agent).GetFiles(), agent)
}

// sumOf returns the hash in an address, if that names files.
func sumOf(text string) (sum string, hasFiles bool) {
	address, _ := seat.Parse(text)
	return address.Target, address.Kind == seat.Files
}

// needsOfUpload returns what it takes to build and run some files. It reads them, and runs nothing.
func (s *Schedule) needsOfUpload(ctx context.Context, u upload) ([]string, error) {
	if err := s.Store.HasUpload(ctx, u.sum); err != nil {
		return nil, err
	}
	if known, ok := s.needs.Load(u); ok {
		return known.([]string), nil
	}
	archive, err := s.Store.Upload(ctx, u.sum)
	if err != nil {
		return nil, err
	}
	files, err := bundle.Open(archive)
	if err != nil {
		return nil, err
	}
	// Files that make no sense need no runtime: any worker will find that they fail.
	var found recipe.Recipe
	if u.isGame {
		found, _ = external.Recipe(files)
	} else {
		found, _ = recipe.Detect(files, s.Games, recipe.Options{SourceOnly: true})
	}
	needs := []string{ability.Sandbox}
	for _, runtime := range found.Needs {
		needs = append(needs, string(runtime))
	}
	s.needs.Store(u, needs)
	return needs, nil
}
