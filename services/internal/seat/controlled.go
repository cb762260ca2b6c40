package seat

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

// maxCrashes is how often in one turn a controller may die without a reply. The
// course's referee tries again too, and some controllers rely on that.
const maxCrashes = 5

// controlled is the seat of a knight-course controller, started anew for each attempt.
type controlled struct {
	*program
	stateFile string // written in the controller's folder before each attempt, if set

	turn    uint32
	state   controller.State
	crashes int
}

func (s *controlled) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	switch kind := message.GetKind().(type) {
	case *agentv1.RefereeMessage_Start:
		if kind.Start.GetKnights() == nil {
			return referee.Fail(referee.StatusNoStart, "it is a knight controller, and cannot play %s", kind.Start.GetGame())
		}
	case *agentv1.RefereeMessage_Observation:
		view := kind.Observation.GetKnights()
		s.turn, s.crashes = kind.Observation.GetTurn(), 0
		s.state = controller.State{ToMove: knights.Player(view.GetPlayer()), TimeLess: kind.Observation.GetTimeLeftSeconds()}
		for square, id := range view.GetBoard()[:min(len(view.GetBoard()), len(s.state.Board))] {
			s.state.Board[square] = knights.ID(id)
		}
	case *agentv1.RefereeMessage_Rejection:
		s.state.TimeLess = kind.Rejection.GetTimeLeftSeconds()
	}
	return nil
}

func (s *controlled) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.turn == 0 {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{}}}, nil
	}
	ended, output, err := s.attempt(ctx)
	if err != nil {
		_, _ = s.output.Write(output)
		return nil, err
	}
	move, rest, err := controller.ParseReply(output)
	_, _ = s.output.Write(rest)
	end := ended.End()
	if end.Limit || end.Err != nil { // even if it had moved by then
		return nil, s.failure(ended)
	}
	if errors.Is(err, controller.ErrNoReply) && !end.OK {
		if s.crashes++; s.crashes == maxCrashes {
			return nil, s.failure(ended)
		}
		return nil, referee.Refuse("%s", s.cause(ended))
	}
	if err != nil {
		return nil, referee.Refuse("%v", err)
	}
	action := &agentv1.Action{Turn: s.turn, Move: &agentv1.Action_Knights{Knights: move}}
	return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
}

// attempt runs the controller once, and returns its stdout.
func (s *controlled) attempt(ctx context.Context) (launch.Program, []byte, error) {
	state := s.state.String()
	if err := s.writeState(state); err != nil {
		return nil, nil, err
	}
	stdout := &capture{full: make(chan struct{})}
	job := s.with()
	job.Args, job.Stdout = append(slices.Clip(job.Args), state), stdout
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
		return nil, stdout.data, referee.Fail(referee.StatusLimit, "it printed more than the limit of %d MiB for one move", rpc.MaxMessageBytes>>20)
	}
	return running, stdout.data, ctx.Err()
}

// writeState replaces the file, whatever the controller has turned it into, and never
// follows a link out of the controller's folder.
func (s *controlled) writeState(state string) error {
	if s.stateFile == "" {
		return nil
	}
	folder, err := os.OpenRoot(s.job.Dir)
	if err == nil {
		defer folder.Close()
		if err = folder.RemoveAll(s.stateFile); err == nil {
			err = folder.WriteFile(s.stateFile, []byte(state), 0o644)
		}
	}
	if err != nil && s.turn > 1 {
		return referee.Fail(referee.StatusCrashed, "its state file can no longer be written: %v", err)
	}
	return err
}

func (s *controlled) Close() { s.meter.Stop() }

// capture keeps output up to just past the limit of a message, and then closes full.
type capture struct {
	data []byte
	full chan struct{}
	once sync.Once
}

func (c *capture) Write(data []byte) (int, error) {
	if len(c.data) <= rpc.MaxMessageBytes {
		c.data = append(c.data, data...)
	}
	if len(c.data) > rpc.MaxMessageBytes {
		c.once.Do(func() { close(c.full) })
	}
	return len(data), nil
}
