package seat

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

const reachTimeout = 3 * time.Second

// Probe returns why a seat's agent service cannot be reached just now. It returns nil if
// the service answers at all, and for an agent that is no service.
func (h *Host) Probe(ctx context.Context, seat *matchv1.Seat) error {
	address, _ := Parse(seat.GetAgent())
	if !address.Remote() {
		return nil
	}
	conn, err := h.connection(address, seat.GetAccess())
	if err != nil {
		return unreachable(address, err)
	}
	ctx, cancel := context.WithTimeout(ctx, reachTimeout)
	defer cancel()
	_, err = agentv1.NewAgentServiceClient(conn).Describe(ctx, &agentv1.DescribeRequest{})
	if code := status.Code(err); code == codes.Unavailable || code == codes.DeadlineExceeded {
		return unreachable(address, err)
	}
	return nil
}

func unreachable(address Address, err error) error {
	return fmt.Errorf("%s cannot be reached: %s", address.Target, rpc.DialProblem(err))
}

// Failed returns the seat of an agent that has failed before its match begins.
func Failed(status, cause string) referee.Seat {
	return failedSeat{referee.Failure{Status: status, Cause: cause}}
}

type failedSeat struct{ failure referee.Failure }

func (s failedSeat) Send(context.Context, *agentv1.RefereeMessage) error { return &s.failure }

func (s failedSeat) Receive(context.Context) (*agentv1.AgentMessage, error) { return nil, &s.failure }

func (failedSeat) Close() {}
