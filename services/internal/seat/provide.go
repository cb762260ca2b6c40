package seat

import (
	"context"
	"errors"
	"fmt"
	"strings"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/environment"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sdk"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// This file finds what an agent is given besides its own files.

// TryEnvironment returns an error if submissions could not have an environment, which may be
// nil, in this host's sandbox. It runs no agent, and needs no supplied files.
func (h *Host) TryEnvironment(ctx context.Context, wanted *matchv1.Environment) error {
	if wanted == nil {
		return nil
	}
	request := build.Request{Environment: h.installationOf(wanted)}
	if err := h.confine(&request, nil); err != nil {
		return err
	}
	_, err := h.builder.Try(ctx, request)
	return err
}

// installationOf returns an environment as this machine has it, without its supplied files.
func (h *Host) installationOf(wanted *matchv1.Environment) build.Environment {
	e := build.Environment{
		Name: wanted.GetName(), PythonPackages: wanted.GetPythonPackages(), Programs: wanted.GetPrograms(),
	}
	if h.config.Sandbox != nil {
		e.Dir = h.config.Sandbox.Environments()[toolchain.Name(e.Name)]
	}
	return e
}

// gameEnvironment returns the name of the environment in which a match's game runs, or "". It is that of
// the seats if this machine has it, because a game often needs the libraries that its agents do.
func (h *Host) gameEnvironment(spec *matchv1.Spec) string {
	for _, seat := range spec.GetSeats() {
		if e := h.installationOf(seat.GetLimits().GetEnvironment()); e.Dir != "" {
			return e.Name
		}
	}
	return ""
}

// environmentOf returns an environment as this machine has it, with its supplied files.
func (h *Host) environmentOf(ctx context.Context, wanted *matchv1.Environment) (build.Environment, error) {
	e := h.installationOf(wanted)
	if wanted.GetFiles() == "" {
		return e, nil
	}
	if h.config.Bundles == nil {
		return e, errors.New("the environment's files are not kept here")
	}
	supplied, err := h.fetchBundle(ctx, wanted.GetFiles())
	if err != nil {
		return e, fmt.Errorf("the environment's files: %w", err)
	}
	e.Files = environment.Files(supplied)
	return e, nil
}

// rulesFor returns the rules of an open game, if an agent in the game's language imports them.
// The definition is nil for a game that has none.
func (h *Host) rulesFor(
	ctx context.Context, played *gamev1.Definition, agent *bundle.Bundle, r recipe.Recipe,
) (map[string][]byte, error) {
	hasFiles := strings.HasPrefix(played.GetProgram(), string(Files)+":")
	if !played.GetOpen() || !hasFiles || r.Language != recipe.Python && r.Language != recipe.Go {
		return nil, nil
	}
	files, _, err := h.gameFiles(ctx, played.GetProgram())
	if err != nil {
		return nil, fmt.Errorf("the game's rules: %w", err)
	}
	program, err := external.Recipe(files)
	if err != nil || program.Language != r.Language {
		return nil, err
	}
	if rules, ok := sdk.RulesOf(files, program); ok && rules.UsedBy(agent, r) {
		return rules.Files, nil
	}
	return nil, nil
}
