package seat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

var errNoBundles = errors.New("files:SHA256 names submitted code, of which none is kept here: give a folder, a zip or a source file")

// Recipe returns how the agent at a path is built and run. An error is the user's.
func (h *Host) Recipe(address Address, game string) (recipe.Recipe, error) {
	b, err := h.pack(address.Target)
	if err != nil {
		return recipe.Recipe{}, err
	}
	r, err := recipe.Detect(b, h.config.Games, recipe.Options{Game: game, SourceOnly: h.config.ConfinePaths})
	if err != nil {
		err = fmt.Errorf("%s: %w", address.Target, err)
	}
	return r, err
}

// Build builds a seat's agent if it has files, so that its first match need not. The
// error for a failed build is a *workshop.Failure.
func (h *Host) Build(ctx context.Context, seat *matchv1.Seat) error {
	if address, err := Parse(seat.GetAgent()); err != nil || address.Kind != Path && address.Kind != Files {
		return err
	}
	opened, err := h.open(ctx, seat, 1)
	if err != nil {
		return err
	}
	opened.Close()
	if failed, ok := opened.(unbuilt); ok {
		return failed.failure
	}
	return nil
}

// pack reads a path only once, so that editing an agent does not change a running series.
func (h *Host) pack(path string) (*bundle.Bundle, error) {
	h.mu.Lock()
	if h.packed[path] == nil {
		h.packed[path] = sync.OnceValues(func() (*bundle.Bundle, error) { return bundle.Pack(path) })
	}
	packed := h.packed[path]
	h.mu.Unlock()
	return packed()
}

// openPath opens the user's own files, which run with the user's rights unless the user
// asks otherwise.
func (h *Host) openPath(ctx context.Context, seat *matchv1.Seat, address Address) (referee.Seat, error) {
	r, err := h.Recipe(address, "")
	if err != nil {
		return nil, err
	}
	b, _ := h.pack(address.Target) // Recipe has done that
	if h.config.ConfinePaths {
		for _, note := range r.Notes() {
			fmt.Fprintln(h.echoOf(seat), note)
		}
		return h.openConfined(ctx, seat, b, r)
	}
	return h.openOrder(ctx, seat, build.Order{Bundle: b, Recipe: r, Launcher: launch.Plain{}})
}

// openFiles opens submitted files, which are built and run in the sandbox.
func (h *Host) openFiles(ctx context.Context, seat *matchv1.Seat, sum string) (referee.Seat, error) {
	if h.config.Bundles == nil || h.config.Sandbox == nil {
		return nil, errNoBundles
	}
	data, err := h.config.Bundles(ctx, sum)
	if err != nil {
		return nil, fmt.Errorf("fetch its files: %w", err)
	}
	b, err := bundle.Open(data)
	if err != nil || b.Sum() != sum {
		return nil, fmt.Errorf("the files kept as %s are damaged", sum)
	}
	r, err := recipe.Detect(b, h.config.Games, recipe.Options{SourceOnly: h.config.SourceOnly})
	if err != nil {
		return unbuilt{&build.Failure{Cause: err.Error(), Log: err.Error() + "\n"}}, nil
	}
	return h.openConfined(ctx, seat, b, r)
}

func (h *Host) openConfined(ctx context.Context, seat *matchv1.Seat, b *bundle.Bundle, r recipe.Recipe) (referee.Seat, error) {
	launcher, err := launch.Confine(h.config.Sandbox, seat.GetLimits())
	if err != nil {
		return nil, err
	}
	order := build.Order{Bundle: b, Recipe: r, Launcher: launcher, Toolchains: h.config.Sandbox.Toolchains()}
	if level, _ := h.config.Sandbox.Level(); level != sandbox.None {
		room := func(limits sandbox.Limits) build.Room {
			return build.Room{Memory: limits.Memory, Cores: limits.Cores}
		}
		order.Confinement = &build.Confinement{Build: room(sandbox.BuildLimits(seat.GetLimits())), Run: room(sandbox.RunLimits(seat.GetLimits()))}
	}
	return h.openOrder(ctx, seat, order)
}

// openOrder builds before the match begins, so that no clock is running.
func (h *Host) openOrder(ctx context.Context, seat *matchv1.Seat, order build.Order) (referee.Seat, error) {
	echo := h.echoOf(seat)
	order.BuildTime = sandbox.BuildTime(seat.GetLimits())
	order.Building = func() { fmt.Fprintln(echo, "building…") }
	bench, err := h.workshop.Prepare(ctx, order)
	if failure, ok := errors.AsType[*build.Failure](err); ok {
		fmt.Fprint(echo, failure.Log)
		return unbuilt{failure}, nil
	}
	if err != nil {
		return nil, err
	}
	p := h.programOf(seat, order.Launcher, bench.Job)
	p.output = build.Relative(p.output)
	s := &benched{program: p, bench: bench}
	switch order.Recipe.Protocol {
	case recipe.Controller:
		s.Seat = &controlled{program: p, stateFile: order.Recipe.StateFile}
	case recipe.GRPC:
		s.Seat = openServed(p)
	default:
		s.Seat = openPiped(p)
	}
	return s, nil
}

// echoOf returns where to tell whoever watches about a seat's agent.
func (h *Host) echoOf(seat *matchv1.Seat) io.Writer {
	if h.config.Echo == nil {
		return io.Discard
	}
	return h.config.Echo(seat.GetName())
}

// benched is the seat of an agent that has a folder for the length of the match.
type benched struct {
	referee.Seat
	*program
	bench *build.Bench
}

func (s *benched) Close() {
	s.Seat.Close()
	s.bench.Close()
}

// unbuilt is the seat of an agent whose build failed.
type unbuilt struct{ failure *build.Failure }

func (s unbuilt) Send(context.Context, *agentv1.RefereeMessage) error {
	return referee.Fail(referee.StatusBuildFailed, "%s", s.failure.Cause)
}

func (s unbuilt) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	return nil, s.Send(ctx, nil)
}

func (unbuilt) Close() {}

// Report implements Reporter.
func (s unbuilt) Report(result *matchv1.SeatResult) { result.Log = s.failure.Log }
