package seat

import (
	"context"
	"crypto/tls"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

const (
	redialPause = 5 * time.Millisecond
	// waitNotice is how long a service may be unreachable before the user is told.
	waitNotice = time.Second

	roundTripSamples = 3
	roundTripTimeout = time.Second
)

// remoteSeat is the seat of an agent service that someone else runs.
type remoteSeat struct {
	linkSeat
	roundTrip time.Duration
}

func (r *remoteSeat) RoundTrip() time.Duration { return r.roundTrip }

func (h *Host) openRemote(address Address, access *matchv1.Access) (referee.Seat, error) {
	conn, err := h.connection(address, access)
	if err != nil {
		return nil, err
	}
	r := &remoteSeat{linkSeat: linkSeat{choice: choice{agent: address.Agent, options: address.Options}}}
	r.connect = func(ctx context.Context) (link, error) {
		notice := time.AfterFunc(waitNotice, func() {
			h.config.Log.Warn("waiting for the agent service at " + address.Target)
		})
		defer notice.Stop()
		stream, err := awaitStream(ctx, conn, nil, streamFailure)
		if err != nil {
			return nil, referee.Fail(referee.StatusNoStart, "%v", unreachable(address, err))
		}
		notice.Stop()
		if address.Kind != Unix {
			r.roundTrip = h.measureRoundTrip(ctx, conn)
		}
		return stream, nil
	}
	return r, nil
}

// service is an agent service and the credentials for it.
type service struct {
	kind              Kind
	target, token, ca string
}

// connection returns the one connection that all matches with a service share.
func (h *Host) connection(address Address, access *matchv1.Access) (conn *grpc.ClientConn, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	key := service{kind: address.Kind, target: address.Target, token: access.GetToken(), ca: access.GetCa()}
	if conn, ok := h.connections[key]; ok {
		return conn, nil
	}
	target := address.Target
	var secure *tls.Config
	switch address.Kind {
	case Unix:
		target = "unix:" + target
	case GRPCS:
		if secure, err = trust.SignedBy(key.ca); err != nil {
			return nil, err
		}
	}
	if conn, err = rpc.Dial(target, secure, key.token); err == nil {
		h.connections[key] = conn
	}
	return conn, err
}

// awaitStream opens a stream as soon as the service answers. When ctx ends or gone
// is closed first, it returns the last reason for not getting through.
func awaitStream(
	ctx context.Context, conn *grpc.ClientConn, gone <-chan struct{}, explain func(error) error,
) (*stream, error) {
	var reason error
	for {
		stream, err := openStream(ctx, conn, explain)
		if err == nil {
			return stream, nil
		}
		if reason == nil || ctx.Err() == nil {
			reason = err
		}
		// A certificate that is not trusted will not be trusted later.
		if status.Code(err) != codes.Unavailable || strings.Contains(err.Error(), "tls: ") {
			return nil, reason
		}
		select {
		case <-time.After(redialPause):
		case <-gone:
			return nil, reason
		case <-ctx.Done():
			return nil, reason
		}
	}
}

// measureRoundTrip returns the fastest of a few calls. A call that is refused counts too.
func (h *Host) measureRoundTrip(ctx context.Context, conn *grpc.ClientConn) time.Duration {
	ctx, cancel := context.WithTimeout(ctx, roundTripTimeout)
	defer cancel()
	var fastest time.Duration
	for i := range roundTripSamples {
		began := h.config.Now()
		_, _ = agentv1.NewAgentServiceClient(conn).Describe(ctx, &agentv1.DescribeRequest{})
		if ctx.Err() != nil {
			break
		}
		if trip := h.config.Now().Sub(began); i == 0 || trip < fastest {
			fastest = trip
		}
	}
	return fastest
}
