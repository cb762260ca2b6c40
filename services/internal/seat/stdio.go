package seat

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

var errNoParent = errors.New("only `palestra play` takes the agent stdio")

// IsStdio reports whether a seat's agent is the Parent.
func IsStdio(seat *matchv1.Seat) bool { return seat.GetAgent() == string(Stdio) }

// CheckTogether returns an error if some seats cannot be in one match. The Parent can take
// only one seat, since its messages do not say which seat they are for.
func CheckTogether(seats []*matchv1.Seat) error {
	first := slices.IndexFunc(seats, IsStdio)
	if first >= 0 && slices.ContainsFunc(seats[first+1:], IsStdio) {
		return errors.New("only one agent can be stdio, and in only one seat: " +
			"write run:COMMAND to have a program started for each seat")
	}
	return nil
}

// Parent is an agent at the other end of this process's own stdin and stdout. It plays its
// matches one after another.
type Parent struct {
	out io.Writer
	// inbox starts reading at its first call.
	inbox func() *inbox
}

// NewParent returns the agent that writes to in and reads from out. What it prints
// by mistake goes to log.
func NewParent(in io.Reader, out, log io.Writer) *Parent {
	lines := jsonlines.NewReader(in)
	read := func() (*agentv1.AgentMessage, error) {
		message, err := nextMessage(lines, log)
		if _, failed := errors.AsType[*referee.Failure](err); isFinal(err) && !failed {
			err = referee.Fail(referee.StatusCrashed, "it closed its end of the pipe")
		}
		return message, err
	}
	// A read of stdin cannot be interrupted, so one reader serves all matches.
	return &Parent{out: out, inbox: sync.OnceValue(func() *inbox { return newInbox(read) })}
}

// parentSeat is a Parent's seat in one match.
type parentSeat struct{ *Parent }

func (s parentSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	s.inbox()
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = s.out.Write(jsonlines.Append(nil, message)) // if it is gone, Receive says so
	}()
	select {
	case <-written:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (s parentSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	return s.inbox().receive(ctx)
}

func (parentSeat) Close() {}
