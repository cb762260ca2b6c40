// Package remote is the client of a referee service. Its calls outlast a restart of the
// server, or a network that comes and goes.
package remote

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

const (
	greetTimeout = 10 * time.Second
	// greetPatience lets a server that was started a moment ago come up.
	greetPatience = 2 * time.Second
)

// Greet returns who the server takes the caller for, or says in plain words why the two
// cannot talk.
func Greet(ctx context.Context, conn *grpc.ClientConn) (*refereev1.GetCallerResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, greetTimeout)
	defer cancel()
	var lastErr error // backoff.Retry drops it if ctx ends
	ask := func() (*refereev1.GetCallerResponse, error) {
		caller, err := refereev1.NewRefereeServiceClient(conn).GetCaller(ctx, &refereev1.GetCallerRequest{})
		lastErr = err
		if err != nil && status.Code(err) != codes.Unavailable {
			return nil, backoff.Permanent(err)
		}
		return caller, err
	}
	pauses := backoff.WithBackOff(backoff.NewConstantBackOff(firstPause))
	caller, _ := backoff.Retry(ctx, ask, pauses, backoff.WithMaxElapsedTime(greetPatience))

	switch status.Code(lastErr) {
	case codes.Unavailable, codes.DeadlineExceeded:
		problem, _ := rpc.RefereeProblem(lastErr)
		return nil, fmt.Errorf("cannot reach the referee at %s: %s", conn.Target(), problem)
	case codes.Unimplemented:
		return nil, fmt.Errorf("what answers at %s is not a referee service", conn.Target())
	default:
		return caller, lastErr
	}
}

// Plain returns an error's text with gRPC's wrapping taken off the status in it.
func Plain(err error) string {
	var wrapped interface {
		error
		GRPCStatus() *status.Status
	}
	if !errors.As(err, &wrapped) {
		return err.Error()
	}
	return strings.Replace(err.Error(), wrapped.Error(), wrapped.GRPCStatus().Message(), 1)
}
