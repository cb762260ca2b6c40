// Package seat reaches agents, wherever they are, and presents each to the match
// loop as a referee.Seat.
//
// It also starts the games that are programs, since they are built and confined in the same way.
//
// An Address says where an agent is, and a Host opens a seat for it. Each seat of a match
// gets a run of its own, also when one entrant has several seats, as a team does.
package seat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/palestra-arena/palestra/clients/go/agent"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// Config is what a Host needs.
type Config struct {
	// Games are those that may be played. A service fills in the built-in games if it is nil.
	Games game.Catalog

	BuiltIns []agent.Definition
	// InProcess runs the built-in agents inside this process.
	InProcess bool
	// Executable is the palestra program, which serves the built-in agents.
	Executable string
	// Bundles returns the bytes of the bundle that "files:SUM" names, if any are kept.
	// Sandbox confines those agents, and SourceOnly ignores their compiled files.
	Bundles    func(ctx context.Context, sum string) ([]byte, error)
	Sandbox    *sandbox.Sandbox
	SourceOnly bool
	// ConfinePaths treats the user's own folders and files as submissions: they are built from
	// source only, in the sandbox.
	ConfinePaths bool
	// Debugging changes how agents with files are built.
	Debugging build.Debugging
	// Cache is the folder for builds. Empty, it is $PALESTRA_CACHE or the user's own.
	Cache string
	// Parent is the agent that the address "stdio" means, if there can be one.
	Parent *Parent
	// Human opens the seat that the address "human" means, if there can be one.
	Human func() referee.Seat
	// Echo, if set, returns where to show what a seat's agent prints, as it comes.
	// Trace does so for its messages. Their writers must be safe for several goroutines.
	Echo, Trace func(name string) io.Writer
	Now         func() time.Time
	Log         *slog.Logger
}

var errNoHuman = errors.New("a human can play only in `palestra play`")

// Host opens seats, and keeps what their matches share: the built-in agents'
// processes, and connections. It is safe for several goroutines.
type Host struct {
	config  Config
	builder *build.Builder
	games   gameState

	mu          sync.Mutex
	servers     map[int]*server // by seat number, so that no two seats of a match share a process
	connections map[service]*grpc.ClientConn
	packed      map[string]func() (*bundle.Bundle, error) // by path
}

// Reporter is a seat that has something to add to its result once it is closed.
type Reporter interface {
	Report(result *matchv1.SeatResult)
}

// NewHost returns a host, which starts nothing until a seat needs it. It removes the
// temporary folders that killed runs have left.
func NewHost(config Config) *Host {
	tempdir.Sweep(os.TempDir())
	return &Host{
		config:      config,
		builder:     build.New(config.Cache, config.Now),
		servers:     map[int]*server{},
		connections: map[service]*grpc.ClientConn{},
		packed:      map[string]func() (*bundle.Bundle, error){},
	}
}

// Games returns the games that the host was given.
func (h *Host) Games() game.Catalog {
	games := h.config.Games
	for _, added := range h.addedGames() {
		games = games.With(added)
	}
	return games
}

// Check returns an error if a seat is written wrongly or cannot play the game. It
// starts and dials nothing.
func (h *Host) Check(seat *matchv1.Seat, gameName string) error {
	address, err := Parse(seat.GetAgent())
	if err != nil {
		return err
	}
	if err := h.checkAddress(address, gameName); err != nil {
		return err
	}
	return cmp.Or(referee.CheckClock(seat.GetClock()), sandbox.CheckLimits(seat.GetLimits()))
}

func (h *Host) checkAddress(address Address, gameName string) error {
	if address.Kind == Controller {
		if err := checkController(h.config.Games, address, gameName); err != nil {
			return err
		}
	}
	switch {
	case address.Kind == BuiltIn:
		return h.checkBuiltIn(address, gameName)
	case address.Kind == Stdio && h.config.Parent == nil:
		return errNoParent
	case address.Kind == Join:
		return errors.New("an agent can dial in only to a server: run `palestra serve`, and add --server")
	case address.Kind == Human && h.config.Human == nil:
		return errNoHuman
	case address.Kind == Files && h.config.Bundles == nil:
		return errNoBundles
	case h.config.ConfinePaths && slices.Contains([]Kind{Run, Serve, Controller}, address.Kind):
		return errors.New("a command cannot be put in the sandbox, which must know its files: " +
			"give their folder, with the command in agent.yaml")
	case address.Kind == Path:
		_, err := h.Recipe(address, gameName)
		return err
	}
	return nil
}

// Open returns the seat with the given number, from 1, for one match, once its agent is
// built. An error is an infrastructure error: the agent's own failures come from the seat.
func (h *Host) Open(ctx context.Context, seat *matchv1.Seat, number int) (referee.Seat, error) {
	return h.OpenFor(ctx, seat, number, nil)
}

// OpenFor is Open for a game whose rules the agent may import. The definition is nil for a game
// that has none.
func (h *Host) OpenFor(
	ctx context.Context, seat *matchv1.Seat, number int, played *gamev1.Definition,
) (referee.Seat, error) {
	opened, err := h.open(ctx, seat, number, played)
	if err == nil && h.config.Trace != nil {
		opened = tracedSeat{Seat: opened, out: h.config.Trace(seat.GetName())}
	}
	return opened, err
}

func (h *Host) open(
	ctx context.Context, seat *matchv1.Seat, number int, played *gamev1.Definition,
) (referee.Seat, error) {
	address, err := Parse(seat.GetAgent())
	if err != nil {
		return nil, err
	}
	switch address.Kind {
	case BuiltIn:
		return h.openBuiltIn(address, number), nil
	case GRPC, GRPCS, Unix:
		return h.openRemote(address, seat.GetAccess())
	case Serve:
		return openServed(h.command(seat, address)), nil
	case Run:
		return openPiped(h.command(seat, address)), nil
	case Controller:
		return &controllerSeat{program: h.command(seat, address), games: h.config.Games}, nil
	case Path:
		return h.openPath(ctx, seat, address, played)
	case Files:
		return h.openFiles(ctx, seat, address.Target, played)
	case Stdio:
		if h.config.Parent == nil {
			return nil, errNoParent
		}
		return parentSeat{h.config.Parent}, nil
	case Human:
		if h.config.Human == nil {
			return nil, errNoHuman
		}
		return h.config.Human(), nil
	}
	return nil, fmt.Errorf("a %s seat cannot be opened here", address.Kind)
}

// command returns the program of an address that the user wrote, and so trusts.
func (h *Host) command(seat *matchv1.Seat, address Address) *program {
	return h.programOf(seat, launch.Plain{}, launch.Job{Line: address.Target, Dir: seat.GetAccess().GetDirectory()})
}

// Close stops all that the host has started. Its seats must be closed first.
func (h *Host) Close() {
	h.closeGames()
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, conn := range h.connections {
		conn.Close()
	}
	for _, server := range h.servers {
		server.stop()
	}
}
