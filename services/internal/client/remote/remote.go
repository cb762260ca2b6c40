// Package remote is the client of a referee service. Its calls outlast a restart of the
// server, or a network that comes and goes.
package remote

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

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
	retryPause    = 250 * time.Millisecond
)

// Greet returns who the server takes the caller for, or says in plain words why the two
// cannot talk.
func Greet(ctx context.Context, conn *grpc.ClientConn) (*refereev1.GetCallerResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, greetTimeout)
	defer cancel()
	for waited := time.Duration(0); ; waited += retryPause {
		caller, err := refereev1.NewRefereeServiceClient(conn).GetCaller(ctx, &refereev1.GetCallerRequest{})
		switch code := status.Code(err); {
		case code == codes.Unavailable && waited < greetPatience && pause(ctx):
		case code == codes.Unavailable, code == codes.DeadlineExceeded:
			problem, _ := rpc.RefereeProblem(err)
			return nil, fmt.Errorf("cannot reach the referee at %s: %s", conn.Target(), problem)
		case code == codes.Unimplemented:
			return nil, fmt.Errorf("what answers at %s is not a referee service", conn.Target())
		default:
			return caller, err
		}
	}
}

// Persist makes a call until it gets an answer that is not a passing fault. It tells
// waiting, if that is set, of the first such fault.
func Persist[T any](ctx context.Context, waiting func(reason string), call func() (T, error)) (T, error) {
	for first := true; ; first = false {
		answer, err := call()
		if !passing(err) {
			return answer, err
		}
		if first && waiting != nil && status.Code(err) == codes.Unavailable {
			waiting("waiting for the referee: " + rpc.DialProblem(err))
		}
		if !pause(ctx) {
			return answer, context.Cause(ctx)
		}
	}
}

func passing(err error) bool {
	s := status.Convert(err)
	return s.Code() == codes.Unavailable || s.Code() == codes.ResourceExhausted && strings.Contains(s.Message(), "retry later")
}

// pause waits before another try, and reports whether there should be one.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(retryPause):
		return true
	case <-ctx.Done():
		return false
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
