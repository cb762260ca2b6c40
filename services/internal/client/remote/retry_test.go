package remote_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
)

func TestWhichRefusalsAreTriedAgain(t *testing.T) {
	withInfo, err := status.New(codes.ResourceExhausted, "too fast").
		WithDetails(&errdetails.RetryInfo{RetryDelay: durationpb.New(time.Minute)})
	if err != nil {
		t.Fatal(err)
	}
	const firstRelease = "/palestra.referee.v1.RefereeService/CreateMatch is rejected by grpc_ratelimit " +
		"middleware, please retry later. a token may make 50 calls a second"
	for name, c := range map[string]struct {
		refusal    error
		calls      int
		leastPause time.Duration
	}{
		"a RetryInfo":               {withInfo.Err(), 2, time.Minute},
		"the first release's limit": {status.Error(codes.ResourceExhausted, firstRelease), 2, time.Millisecond},
		"no connection":             {status.Error(codes.Unavailable, "refused"), 2, time.Millisecond},
		"a quota":                   {status.Error(codes.ResourceExhausted, "2 a day: retry later"), 1, 0},
		"a local error":             {errors.New("no such file"), 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			calls, began := 0, time.Now()
			_, err := remote.Persist(t.Context(), nil, func() (int, error) {
				calls++
				if calls == 1 {
					return 0, c.refusal
				}
				return 0, nil
			})
			if calls != c.calls || time.Since(began) < c.leastPause || calls == 1 && !errors.Is(err, c.refusal) {
				t.Errorf("%s: %d calls in %v, and the error %v", name, calls, time.Since(began), err)
			}
		})
	}
}

func TestPersistWaitsUntilItsContextEndsAndSaysSoOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		told := ""
		_, err := remote.Persist(ctx, func(reason string) { told += reason }, func() (int, error) {
			return 0, status.Error(codes.Unavailable, "closing transport: error reading from server: EOF")
		})
		const want = "waiting for the referee, which does not answer: it may be restarting"
		if !errors.Is(err, context.DeadlineExceeded) || told != want {
			t.Errorf("it told %q, and returned %v", told, err)
		}
	})
}
