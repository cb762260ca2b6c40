package seat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"google.golang.org/grpc"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// This file starts a game that is a program. Its files go the way of an agent's: they are
// built, and confined unless they are the user's own.

// gameLabel is the name under which a game's output is echoed.
const gameLabel = "game"

// gameState is what a host keeps for the games that are programs.
type gameState struct {
	mu       sync.Mutex
	added    game.Catalog
	idle     []*gameProgram // the oldest first
	services map[string]*grpc.ClientConn
}

// AddGame gives the host a game that it was not made with, and the files that the game holds.
func (h *Host) AddGame(kind game.Kind) {
	h.games.mu.Lock()
	defer h.games.mu.Unlock()
	h.games.added = append(h.games.added, kind)
}

// addedGames returns the games that AddGame was given.
func (h *Host) addedGames() game.Catalog {
	h.games.mu.Lock()
	defer h.games.mu.Unlock()
	return slices.Clip(h.games.added)
}

// StartGame begins the match that a spec sets up, in the game's program if it has one. The
// caller must close the instance. A failure of that program is a *protocol.Fault.
func (h *Host) StartGame(ctx context.Context, spec *matchv1.Spec) (game.Instance, error) {
	if !game.IsProgram(spec) {
		return h.Games().Start(ctx, spec)
	}
	setup := spec.GetCustom()
	if err := protocol.CheckSetup(setup); err != nil {
		return nil, err
	}
	id := gameProgramID{address: setup.GetDefinition().GetProgram(), environment: h.gameEnvironment(spec)}
	if kept := h.takeIdleGame(id); kept != nil {
		// A program that was kept may have ended since, so its failure is not yet the game's.
		if match, err := protocol.Begin(ctx, spec, kept); err == nil {
			return match, nil
		}
	}
	link, err := h.connectGame(ctx, setup, id)
	if err != nil {
		return nil, err
	}
	match, err := protocol.Begin(ctx, spec, link)
	if err != nil {
		return nil, err
	}
	return match, nil
}

func (h *Host) connectGame(ctx context.Context, setup *matchv1.CustomSetup, id gameProgramID) (protocol.Link, error) {
	if external.IsService(id.address) {
		conn, err := h.gameService(id.address)
		if err != nil {
			return nil, err
		}
		return protocol.NewStream(conn), nil
	}
	limits := &matchv1.Limits{Environment: &matchv1.Environment{Name: id.environment}}
	opened, err := h.openGameFiles(ctx, &matchv1.Seat{Name: gameLabel, Limits: limits}, id.address, external.Recipe)
	if err != nil {
		return nil, fmt.Errorf("the game %s: %w", setup.GetGame(), err)
	}
	if failed, ok := opened.(buildFailedSeat); ok {
		return nil, &protocol.Fault{Game: setup.GetGame(), Cause: failed.failure.Cause, Log: failed.failure.Log}
	}
	return h.startGameProgram(id, opened.(*workspaceSeat))
}

// gameService returns the one connection that all matches of a game's service share.
func (h *Host) gameService(address string) (*grpc.ClientConn, error) {
	h.games.mu.Lock()
	defer h.games.mu.Unlock()
	if conn, ok := h.games.services[address]; ok {
		return conn, nil
	}
	conn, err := external.Dial(address)
	if err != nil {
		return nil, err
	}
	if h.games.services == nil {
		h.games.services = map[string]*grpc.ClientConn{}
	}
	h.games.services[address] = conn
	return conn, nil
}

// openGameFiles builds the files of a game, or of one of its agents, and starts nothing.
func (h *Host) openGameFiles(
	ctx context.Context, seat *matchv1.Seat, address string, recipeOf func(*bundle.Bundle) (recipe.Recipe, error),
) (referee.Seat, error) {
	files, own, err := h.gameFiles(ctx, address)
	if err != nil {
		return nil, err
	}
	r, err := recipeOf(files)
	switch {
	case err != nil:
		return nil, err
	case own && !h.config.ConfinePaths:
		return h.buildAndOpen(ctx, seat, build.Request{Bundle: files, Recipe: r, Launcher: launch.Plain{}})
	case h.config.Sandbox == nil:
		return nil, errors.New("its files may run only in a sandbox, and there is none here")
	}
	return h.openConfined(ctx, seat, build.Request{Bundle: files, Recipe: r})
}

// gameFiles returns the bundle at "files:SUM", and whether it comes from the user's own folder.
func (h *Host) gameFiles(ctx context.Context, address string) (files *bundle.Bundle, own bool, err error) {
	for _, kind := range slices.Concat(h.config.Games, h.addedGames()) {
		held, ok := kind.(*external.Kind)
		if !ok {
			continue
		}
		for _, files := range held.Bundles() {
			if files.Spec() == address {
				return files, held.Path != "", nil
			}
		}
	}
	if h.config.Bundles == nil {
		return nil, false, errors.New("its files are not kept here")
	}
	files, err = h.fetchBundle(ctx, strings.TrimPrefix(address, "files:"))
	return files, false, err
}

// closeGames stops the games' programs that were kept, and closes the connections.
func (h *Host) closeGames() {
	h.games.mu.Lock()
	defer h.games.mu.Unlock()
	for _, program := range h.games.idle {
		program.stop()
	}
	h.games.idle = nil
	for _, conn := range h.games.services {
		conn.Close()
	}
}
