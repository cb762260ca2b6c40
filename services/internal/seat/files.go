package seat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

var errNoBundles = errors.New("files:SHA256 names submitted code, of which none is kept here: " +
	"give a folder, a zip or a source file")

// Recipe returns how the agent at a path is built and run. An error is the user's.
func (h *Host) Recipe(address Address, gameName string) (recipe.Recipe, error) {
	b, err := h.pack(address.Target)
	if err != nil {
		return recipe.Recipe{}, err
	}
	r, err := recipe.Detect(b, h.config.Games, recipe.Options{Game: gameName, SourceOnly: h.config.ConfinePaths})
	if err == nil && r.Protocol == recipe.Controller && address.Options != nil {
		err = errors.New("a controller is sent no start message, so it takes no options")
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", address.Target, err)
	}
	return r, err
}

// Build builds a seat's agent if it has files, so that its first match need not. The
// error for a failed build is a *build.Failure. The definition is as in OpenFor.
func (h *Host) Build(ctx context.Context, seat *matchv1.Seat, played *gamev1.Definition) error {
	address, err := Parse(seat.GetAgent())
	if err != nil || address.Kind != Path && address.Kind != Files {
		return err
	}
	opened, err := h.open(ctx, seat, 1, played)
	if err != nil {
		return err
	}
	opened.Close()
	if failed, ok := opened.(buildFailedSeat); ok {
		return failed.failure
	}
	return nil
}

// BuildIn builds the user's own agent in an empty folder, and returns how to start it.
func (h *Host) BuildIn(ctx context.Context, address Address, folder string) (launch.Job, error) {
	r, err := h.Recipe(address, "")
	if err != nil {
		return launch.Job{}, err
	}
	b, _ := h.pack(address.Target) // Recipe has packed it without an error.
	request := build.Request{
		Bundle:    b,
		Recipe:    r,
		Launcher:  launch.Plain{},
		BuildTime: sandbox.BuildTime(nil),
		Debugging: h.config.Debugging,
	}
	return h.builder.BuildIn(ctx, request, folder)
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
func (h *Host) openPath(
	ctx context.Context, seat *matchv1.Seat, address Address, played *gamev1.Definition,
) (referee.Seat, error) {
	r, err := h.Recipe(address, "")
	if err != nil {
		return nil, err
	}
	b, _ := h.pack(address.Target) // Recipe has packed it without an error.
	request := build.Request{Bundle: b, Recipe: r, Launcher: launch.Plain{}}
	if request.Rules, err = h.rulesFor(ctx, played, b, r); err != nil {
		return nil, err
	}
	if h.config.ConfinePaths {
		for _, note := range r.Notes() {
			fmt.Fprintln(h.echoOf(seat), note)
		}
		return h.openConfined(ctx, seat, request)
	}
	return h.buildAndOpen(ctx, seat, request)
}

// openFiles opens submitted files, which are built and run in the sandbox.
func (h *Host) openFiles(
	ctx context.Context, seat *matchv1.Seat, sum string, played *gamev1.Definition,
) (referee.Seat, error) {
	if h.config.Bundles == nil || h.config.Sandbox == nil {
		return nil, errNoBundles
	}
	b, err := h.fetchBundle(ctx, sum)
	if err != nil {
		return nil, err
	}
	r, err := recipe.Detect(b, h.config.Games, recipe.Options{SourceOnly: h.config.SourceOnly})
	if err != nil {
		return buildFailedSeat{&build.Failure{Cause: err.Error(), Log: err.Error() + "\n"}}, nil
	}
	rules, err := h.rulesFor(ctx, played, b, r)
	if err != nil {
		return nil, err
	}
	return h.openConfined(ctx, seat, build.Request{Bundle: b, Recipe: r, Rules: rules})
}

func (h *Host) fetchBundle(ctx context.Context, sum string) (*bundle.Bundle, error) {
	data, err := h.config.Bundles(ctx, sum)
	if err != nil {
		return nil, fmt.Errorf("fetch its files: %w", err)
	}
	b, err := bundle.Open(data)
	if err != nil || b.Sum() != sum {
		return nil, fmt.Errorf("the files kept as %s are damaged", sum)
	}
	return b, nil
}

// openConfined builds and runs an agent in the sandbox.
func (h *Host) openConfined(ctx context.Context, seat *matchv1.Seat, request build.Request) (referee.Seat, error) {
	if err := h.confine(&request, seat.GetLimits()); err != nil {
		return nil, err
	}
	return h.buildAndOpen(ctx, seat, request)
}

// confine sets a request to be built and run in the sandbox, under some limits.
func (h *Host) confine(request *build.Request, limits *matchv1.Limits) (err error) {
	if request.Launcher, err = launch.Confine(h.config.Sandbox, limits); err != nil {
		return err
	}
	request.Toolchains = h.config.Sandbox.Toolchains()
	request.Submitted = true
	if level, _ := h.config.Sandbox.Level(); level != sandbox.None {
		building := sandbox.BuildLimits(limits)
		running := sandbox.RunLimits(limits)
		request.Confinement = &build.Confinement{
			Build: build.Resources{Memory: building.Memory, Cores: building.Cores},
			Run:   build.Resources{Memory: running.Memory, Cores: running.Cores},
		}
	}
	return nil
}

// buildAndOpen opens an agent that has files. It builds before the match begins, so that no
// clock is running.
func (h *Host) buildAndOpen(ctx context.Context, seat *matchv1.Seat, request build.Request) (referee.Seat, error) {
	var err error
	if request.Environment, err = h.environmentOf(ctx, seat.GetLimits().GetEnvironment()); err != nil {
		return nil, err
	}
	echo := h.echoOf(seat)
	request.BuildTime = sandbox.BuildTime(seat.GetLimits())
	request.Debugging = h.config.Debugging
	request.Building = func() { fmt.Fprintln(echo, "building…") }
	workspace, err := h.builder.Prepare(ctx, request)
	if failure, ok := errors.AsType[*build.Failure](err); ok {
		fmt.Fprint(echo, failure.Log)
		return buildFailedSeat{failure}, nil
	}
	if err != nil {
		return nil, err
	}
	p := h.programOf(seat, request.Launcher, workspace.Job)
	p.output = build.Relative(p.output)
	address, _ := Parse(seat.GetAgent()) // open has parsed it
	s := &workspaceSeat{program: p, workspace: workspace, choice: choice{options: address.Options}}
	switch request.Recipe.Protocol {
	case recipe.Controller:
		s.Seat = &controllerSeat{program: p, games: h.config.Games, stateFile: request.Recipe.StateFile}
	case recipe.GRPC:
		s.Seat = openServed(p)
	default:
		s.Seat = openPiped(p)
	}
	return s, nil
}

// echoOf returns where to show the user what a seat's agent and its build print.
func (h *Host) echoOf(seat *matchv1.Seat) io.Writer {
	if h.config.Echo == nil {
		return io.Discard
	}
	return h.config.Echo(seat.GetName())
}

// workspaceSeat is the seat of an agent that has a folder for the length of the match.
type workspaceSeat struct {
	referee.Seat
	*program
	workspace *build.Workspace
	choice    choice
}

func (s *workspaceSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	s.choice.fill(message)
	return s.Seat.Send(ctx, message)
}

// Report implements Reporter.
func (s *workspaceSeat) Report(result *matchv1.SeatResult) {
	if advice := s.workspace.ImportAdvice(result.GetCause()); advice != "" {
		s.hint = advice
	}
	s.program.Report(result)
}

func (s *workspaceSeat) Close() {
	s.Seat.Close()
	s.workspace.Close()
}

// buildFailedSeat is the seat of an agent whose build failed.
type buildFailedSeat struct{ failure *build.Failure }

func (s buildFailedSeat) Send(context.Context, *agentv1.RefereeMessage) error {
	return referee.Fail(referee.StatusBuildFailed, "%s", s.failure.Cause)
}

func (s buildFailedSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	return nil, s.Send(ctx, nil)
}

func (buildFailedSeat) Close() {}

// Report implements Reporter.
func (s buildFailedSeat) Report(result *matchv1.SeatResult) { result.Log = s.failure.Log }
