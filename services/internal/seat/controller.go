package seat

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/dustin/go-humanize/english"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// maxCrashes is how many times in one turn a controller may die without a reply. A course's
// own referee tries again too, and some controllers rely on that.
const maxCrashes = 5

// ControllerGame is a game that controllers can play. It translates between the protocol
// and a program that is started anew for each move.
type ControllerGame interface {
	recipe.ControllerGame
	// ControllerState returns the argument that tells a controller of an observation.
	ControllerState(observation *agentv1.Observation) string
	// ControllerReply finds the action in what a controller printed, and returns the rest
	// of the output too. If there is no reply at all, the rest is the whole output.
	// An error is the reason for a rejection.
	ControllerReply(output []byte) (action *agentv1.Action, rest []byte, err error)
}

// controllerGames returns the games of a catalogue that controllers can play.
func controllerGames(games game.Catalog) game.Catalog {
	return slices.DeleteFunc(slices.Clone(games), func(kind game.Kind) bool {
		_, ok := kind.(ControllerGame)
		return !ok
	})
}

// checkController returns an error unless controllers can play a game.
func checkController(games game.Catalog, address Address, gameName string) error {
	names := controllerGames(games).Names()
	if slices.Contains(names, gameName) {
		return nil
	}
	problem := "no game here takes a controller"
	if len(names) > 0 {
		problem = "a controller plays only " + english.WordSeries(names, "and")
	}
	return fmt.Errorf("%s: for %s, write run:%s", problem, gameName, address.Target)
}

// controllerSeat is the seat of a controller, which it starts anew for each attempt at a move.
type controllerSeat struct {
	*program
	games     game.Catalog
	stateFile string // written in the controller's folder before each attempt, if set

	game        ControllerGame       // set by the start message
	observation *agentv1.Observation // nil before the first turn
	crashes     int                  // in this turn
}

func (s *controllerSeat) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	switch kind := message.GetKind().(type) {
	case *agentv1.RefereeMessage_Start:
		found, err := controllerGames(s.games).Named(kind.Start.GetGame())
		if err != nil {
			name := recipe.ControllerOf(s.games).Name
			return referee.Fail(referee.StatusNoStart, "it is a %s, and cannot play %s", name, kind.Start.GetGame())
		}
		s.game = found.(ControllerGame)
	case *agentv1.RefereeMessage_Observation:
		s.observation = proto.CloneOf(kind.Observation) // The sender may reuse its message.
		s.crashes = 0
	case *agentv1.RefereeMessage_Rejection:
		if s.observation != nil {
			s.observation.TimeLeftSeconds = kind.Rejection.GetTimeLeftSeconds()
		}
	}
	return nil
}

func (s *controllerSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.observation.GetTurn() == 0 {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{}}}, nil
	}
	ended, output, err := s.runOnce(ctx)
	if err != nil {
		_, _ = s.output.Write(output)
		return nil, err
	}
	action, rest, err := s.game.ControllerReply(output)
	_, _ = s.output.Write(rest)
	end := ended.End()
	if end.Limit || end.Err != nil { // This is a failure even if it had printed a move.
		return nil, s.failure(ended)
	}
	replied := len(rest) < len(output)
	if !replied && !end.OK {
		s.crashes++
		if s.crashes == maxCrashes {
			return nil, s.failure(ended)
		}
		return nil, referee.Refuse("%s", s.cause(ended))
	}
	if err != nil {
		return nil, referee.Refuse("%v", err)
	}
	action.Turn = s.observation.GetTurn()
	return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
}

// runOnce runs the controller to its end, and returns its stdout.
func (s *controllerSeat) runOnce(ctx context.Context) (launch.Program, []byte, error) {
	state := s.game.ControllerState(s.observation)
	if err := s.writeState(state); err != nil {
		return nil, nil, err
	}
	stdout := &limitedBuffer{full: make(chan struct{})}
	job := s.jobWith()
	job.Args = append(slices.Clip(job.Args), state)
	job.Stdout = stdout
	running, err := s.start(job)
	if err != nil {
		return nil, nil, fmt.Errorf("start a controller: %w", err)
	}
	select {
	case <-running.Done():
	case <-stdout.full:
	case <-ctx.Done():
	}
	running.Stop(0)
	if len(stdout.data) > rpc.MaxMessageBytes {
		const format = "it printed more than the limit of %d MiB for one move"
		return nil, stdout.data, referee.Fail(referee.StatusLimit, format, rpc.MaxMessageBytes>>20)
	}
	return running, stdout.data, ctx.Err()
}

// writeState replaces the state file, whatever the controller has turned it into. It never
// follows a link out of the controller's folder.
func (s *controllerSeat) writeState(state string) error {
	if s.stateFile == "" {
		return nil
	}
	err := replaceFile(s.job.Dir, s.stateFile, state)
	if err != nil && s.observation.GetTurn() > 1 { // The controller has run, so it is the cause.
		return referee.Fail(referee.StatusCrashed, "its state file can no longer be written: %v", err)
	}
	return err
}

func replaceFile(folder, name, text string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.RemoveAll(name); err != nil {
		return err
	}
	return root.WriteFile(name, []byte(text), 0o644)
}

func (s *controllerSeat) Close() { s.meter.Stop() }

// limitedBuffer keeps output until it is past the limit of a message, and then closes full.
type limitedBuffer struct {
	data []byte
	full chan struct{}
	once sync.Once
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if len(b.data) <= rpc.MaxMessageBytes {
		b.data = append(b.data, data...)
	}
	if len(b.data) > rpc.MaxMessageBytes {
		b.once.Do(func() { close(b.full) })
	}
	return len(data), nil
}
