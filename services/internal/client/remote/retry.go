package remote

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// The pauses between tries grow from the first of these to the second.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = time.Second
)

// firstReleaseRateLimit is in the message with which a server of the first release refuses
// calls that come too fast. That server sends no RetryInfo, and uses the same code for quotas.
const firstReleaseRateLimit = "is rejected by grpc_ratelimit middleware"

// Persist makes a call again for as long as the server cannot be reached or asks the
// caller to slow down, until ctx ends. If waiting is set, it is told once that the server
// cannot be reached.
func Persist[T any](ctx context.Context, waiting func(reason string), call func() (T, error)) (T, error) {
	told := false
	try := func() (T, error) {
		answer, err := call()
		if status.Code(err) == codes.Unavailable && waiting != nil && !told {
			told = true
			// gRPC's own text for a broken connection means nothing to a user.
			waiting("waiting for the referee, which does not answer: it may be restarting")
		}
		return answer, forBackOff(err)
	}
	return backoff.Retry(ctx, try, backoff.WithBackOff(newBackOff()), backoff.WithMaxElapsedTime(0))
}

// forBackOff wraps a call's error so that backoff.Retry knows whether and when to try again.
func forBackOff(err error) error {
	if err == nil {
		return nil
	}
	refusal := status.Convert(err)
	for _, detail := range refusal.Details() {
		if info, ok := detail.(*errdetails.RetryInfo); ok {
			delay := max(firstPause, info.GetRetryDelay().AsDuration())
			return errors.Join(err, &backoff.RetryAfterError{Duration: delay})
		}
	}
	tooFast := refusal.Code() == codes.ResourceExhausted && strings.Contains(refusal.Message(), firstReleaseRateLimit)
	if tooFast || refusal.Code() == codes.Unavailable {
		return err
	}
	return backoff.Permanent(err)
}

func newBackOff() backoff.BackOff {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = firstPause
	pauses.MaxInterval = longestPause
	return pauses
}
