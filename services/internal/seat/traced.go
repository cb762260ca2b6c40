package seat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// tracedSeat is a seat that shows every message as a JSON line, whatever its transport.
type tracedSeat struct {
	referee.Seat
	out io.Writer
}

func (t tracedSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	_, _ = t.out.Write(jsonlines.Append([]byte("< "), message))
	return t.Seat.Send(ctx, message)
}

func (t tracedSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	message, err := t.Seat.Receive(ctx)
	if refusal, ok := errors.AsType[*referee.Refusal](err); ok {
		fmt.Fprintf(t.out, "> (%v)\n", refusal)
	} else if message != nil {
		_, _ = t.out.Write(jsonlines.Append([]byte("> "), message))
	}
	return message, err
}

// RoundTrip implements referee.RemoteSeat.
func (t tracedSeat) RoundTrip() time.Duration {
	if remote, ok := t.Seat.(referee.RemoteSeat); ok {
		return remote.RoundTrip()
	}
	return 0
}

// Meter returns the seat's meter, or nil if it has none.
func (t tracedSeat) Meter() cputime.Meter {
	if metered, ok := t.Seat.(interface{ Meter() cputime.Meter }); ok {
		return metered.Meter()
	}
	return nil
}

// Report implements Reporter.
func (t tracedSeat) Report(result *matchv1.SeatResult) {
	if reporter, ok := t.Seat.(Reporter); ok {
		reporter.Report(result)
	}
}
