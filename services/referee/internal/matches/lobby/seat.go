package lobby

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Seat returns one seat of a ticket's holder for one match. If its connection breaks,
// the seat waits for the next one while the agent's clock runs.
func (l *Lobby) Seat(place store.Place) referee.RemoteSeat { return &seat{lobby: l, place: place} }

type seat struct {
	lobby *Lobby
	place store.Place

	connection *connection
	roundTrip  time.Duration
	start      *agentv1.Start
	pending    *agentv1.Observation // nil before the first turn
	askedAt    time.Time
	resuming   bool // the ready that answers a second start is still to come
}

func (s *seat) RoundTrip() time.Duration { return s.roundTrip }

func (s *seat) Send(ctx context.Context, message *agentv1.RefereeMessage) (err error) {
	switch kind := message.GetKind().(type) {
	case *agentv1.RefereeMessage_Start:
		s.start = kind.Start
		if s.connection, err = s.lobby.awaitConnection(ctx, s); err != nil {
			return referee.Fail(referee.StatusNoStart, "it did not dial in")
		}
		s.roundTrip = s.connection.roundTrip(ctx, s.lobby.now)
	case *agentv1.RefereeMessage_Observation:
		s.pending = kind.Observation
		s.askedAt = s.lobby.now()
	}
	if s.connection != nil {
		s.connection.sendMessage(ctx, message)
	}
	return ctx.Err()
}

func (s *seat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	for {
		request, err := s.connection.receive(ctx)
		switch {
		case errors.Is(err, errDisconnected):
			if err := s.resume(ctx); err != nil {
				return nil, err
			}
		case err != nil:
			return nil, err
		case request.GetFailure() != "":
			return nil, referee.Fail(referee.StatusCrashed, "%s", request.GetFailure())
		case request.GetPong() != nil: // It answers a ping that has timed out.
		case s.resuming && request.GetMessage().GetReady() != nil:
			s.resuming = false
			s.askAgain(ctx)
		default:
			return request.GetMessage(), nil
		}
	}
}

// resume waits for the agent to dial in again, and tells it which match it is in.
func (s *seat) resume(ctx context.Context) error {
	if status.Code(context.Cause(s.connection.alive)) == codes.ResourceExhausted {
		return referee.Fail(referee.StatusLimit, "it sent a message over the limit of %d MiB", rpc.MaxMessageBytes>>20)
	}
	next, err := s.lobby.awaitConnection(ctx, s)
	if err != nil {
		return referee.Fail(referee.StatusCrashed, "its connection broke, and it did not dial in again in time")
	}
	s.connection = next
	s.resuming = s.pending != nil
	start := proto.CloneOf(s.start)
	start.Resumed = true
	s.connection.sendMessage(ctx, &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Start{Start: start}})
	return nil
}

// askAgain repeats the pending observation, with the time that is now left.
func (s *seat) askAgain(ctx context.Context) {
	lost := s.lobby.now().Sub(s.askedAt).Seconds()
	again := proto.CloneOf(s.pending)
	again.TimeLeftSeconds = max(0, again.GetTimeLeftSeconds()-lost)
	again.BankLeftSeconds = max(0, again.GetBankLeftSeconds()-lost)
	s.connection.sendMessage(
		ctx,
		&agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Observation{Observation: again}},
	)
}

func (s *seat) Close() {
	s.lobby.release(s)
	if s.connection != nil {
		s.connection.disconnect(errMatchOver)
	}
}
