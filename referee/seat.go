package referee

import (
	"context"
	"fmt"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// Seat carries one agent's side of one match. Play calls one method at a time.
//
// Send and Receive return as soon as their context ends. They return a *Failure when the agent is
// at fault. Any other error is an infrastructure error.
type Seat interface {
	// Send delivers a message. The first is always start, on the start-up clock,
	// so that is the time to dial or to launch the agent. An observation is valid
	// only until the next turn.
	Send(ctx context.Context, message *agentv1.RefereeMessage) error
	// Receive returns the agent's next message, or a *Refusal if that cannot be
	// read but the conversation can go on.
	Receive(ctx context.Context) (*agentv1.AgentMessage, error)
	// Close releases all that the seat holds, and waits until it is gone.
	Close()
}

// RemoteSeat is a Seat with a network between the referee and the agent.
type RemoteSeat interface {
	Seat
	// RoundTrip returns the network's delay, as measured during start-up.
	RoundTrip() time.Duration
}

// The statuses of a seat in a result. All but the first are failures.
const (
	StatusOK          = "ok"
	StatusTimeout     = "timeout"      // it ran out of time
	StatusCrashed     = "crashed"      // it ended or broke off before the match did
	StatusIllegal     = "illegal"      // it sent too many bad messages in one turn
	StatusNoStart     = "no_start"     // it never said that it was ready
	StatusBuildFailed = "build_failed" // its source did not build
	StatusLimit       = "limit"        // it passed a limit on size or resources
	StatusResigned    = "resigned"     // the person in the seat gave up
)

// Failure is an agent's own failure. It ends the match with a result, where any
// other error ends it with none.
type Failure struct {
	Status string
	Cause  string // in words that the agent's author can act on
}

// Fail returns a *Failure with a formatted cause.
func Fail(status, format string, args ...any) error {
	return &Failure{Status: status, Cause: fmt.Sprintf(format, args...)}
}

func (f *Failure) Error() string { return f.Status + ": " + f.Cause }
