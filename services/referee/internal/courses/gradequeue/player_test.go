package gradequeue

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// slowServer takes a second to store a match, and stores it even if its caller has left.
type slowServer struct {
	refereev1.RefereeServiceClient
	Schedule
	events chan string
}

func (s slowServer) CreateMatch(
	ctx context.Context, _ *refereev1.CreateMatchRequest, _ ...grpc.CallOption,
) (*refereev1.CreateMatchResponse, error) {
	stored := make(chan struct{})
	time.AfterFunc(time.Second, func() {
		s.events <- "stored"
		close(stored)
	})
	select {
	case <-stored:
		return nil, errors.New("the answer is lost")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s slowServer) ForgetMatches(context.Context, string, string) error {
	s.events <- "forgotten"
	return nil
}

func TestACancelledPlayerForgetsItsMatchOnlyOnceItIsStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := slowServer{events: make(chan string, 2)}
		p := player{&Queue{Config: Config{Schedule: server, NewID: func() string { return "id" }}, client: server}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := p.Play(ctx, &matchv1.Spec{}, nil); err == nil {
			t.Error("a cancelled match gave no error")
		}
		if first, second := <-server.events, <-server.events; first != "stored" {
			t.Errorf("the match was %s, and then %s", first, second)
		}
	})
}
