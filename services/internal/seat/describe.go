package seat

import (
	"context"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

const describeTimeout = 10 * time.Second

// Describe returns the agents on offer at an address that is built in or remote.
func (h *Host) Describe(ctx context.Context, address Address, access *matchv1.Access) ([]*agentv1.AgentInfo, error) {
	if address.Kind == BuiltIn {
		offer, err := grpcagent.NewService(h.config.Now, h.config.BuiltIns...).Describe(ctx, &agentv1.DescribeRequest{})
		return offer.GetAgents(), err
	}
	conn, err := h.connection(address, access)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	offer, err := agentv1.NewAgentServiceClient(conn).Describe(ctx, &agentv1.DescribeRequest{})
	if err != nil {
		return nil, fmt.Errorf("%s cannot be asked for its agents: %s", address.Target, rpc.DialProblem(err))
	}
	return offer.GetAgents(), nil
}
