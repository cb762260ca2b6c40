package referee_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	service "github.com/palestra-arena/palestra/services/referee"
)

// withAgent adds a built-in agent called "odd", which plays as random does once before
// has let it.
func withAgent(before func(context.Context, *agent.Observation)) func(*service.Config) {
	return func(c *service.Config) {
		c.Seats.BuiltIns = append(c.Seats.BuiltIns, oddAgent(c.Seats.BuiltIns[0], before))
	}
}

func oddAgent(base agent.Definition, before func(context.Context, *agent.Observation)) agent.Definition {
	odd := base
	odd.Name, odd.New = "odd", func(start agent.Start) (agent.Agent, error) {
		inner, err := base.New(start)
		return agent.Func(func(ctx context.Context, seen *agent.Observation) agent.Action {
			before(ctx, seen)
			return inner.Act(ctx, seen)
		}), err
	}
	return odd
}

// pauseAt holds an agent at a turn until gate is closed.
func pauseAt(turn int, gate <-chan struct{}) func(context.Context, *agent.Observation) {
	return func(ctx context.Context, seen *agent.Observation) {
		if seen.Turn == turn {
			select {
			case <-gate:
			case <-ctx.Done():
			}
		}
	}
}

func TestWatchingLiveGivesTheRecord(t *testing.T) {
	gate := make(chan struct{})
	s := open(t, withAgent(pauseAt(10, gate)))
	id := create(t, s.client, knights("odd", "random")).GetMatch().GetId()
	var watched referee.Record
	must(remote.Follow(t.Context(), s.client, id, func(m *refereev1.Match, soFar referee.Record) {
		if watched = soFar; soFar.Len() == 19 && m.GetState() == "running" && m.GetWorker() == "server" {
			close(gate)
		}
	}))(t)
	if err := builtin.Catalog().
		Verify(t.Context(), &watched); err != nil ||
		watched.Len() != must(remote.Record(t.Context(), s.client, id))(t).Len() {
		t.Errorf("%d steps were watched: %v", watched.Len(), err)
	}
}

func TestASlowWatcherNeverSlowsAMatch(t *testing.T) {
	gate := make(chan struct{})
	s := open(t, withAgent(pauseAt(2, gate)))
	id := create(t, s.client, walk(t, "odd", 20_000)).GetMatch().GetId()
	slow := refereev1.NewRefereeServiceClient(s.dial(s.FirstToken))
	var watched referee.Record
	// It reads nothing from the first step until the match is over, with far more to
	// come than a stream's window holds.
	must(remote.Follow(t.Context(), slow, id, func(_ *refereev1.Match, soFar referee.Record) {
		if watched = soFar; soFar.Len() == 1 {
			close(gate)
			built.Eventually(t, "the match to finish", func() bool { return s.match(id).GetState() == "finished" })
		}
	}))(t)
	if err := builtin.Catalog().Verify(t.Context(), &watched); err != nil {
		t.Error(err)
	}
}

func TestListingCancellingAndRepeatedRequests(t *testing.T) {
	s := open(t, withAgent(pauseAt(1, nil)))
	request := &refereev1.CreateMatchRequest{Spec: knights("odd", "random"), RequestId: "once"}
	request.Spec.Seats[0].Clock.Untimed = true
	stuck := must(s.client.CreateMatch(t.Context(), request))(t).GetMatch().GetId()
	if again := must(s.client.CreateMatch(t.Context(), request))(t).GetMatch().GetId(); again != stuck {
		t.Errorf("the same request made matches %d and %d", stuck, again)
	}
	for range 4 {
		s.play(knights("greedy", "random"))
	}
	s.play(walk(t, "reactive", 10))

	list := func(request *refereev1.ListMatchesRequest) (ids []uint32) {
		for request.PageSize = 2; ; {
			page := must(s.client.ListMatches(t.Context(), request))(t)
			for _, m := range page.GetMatches() {
				ids = append(ids, m.GetId())
			}
			if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
				return ids
			}
		}
	}
	for _, c := range []struct {
		request *refereev1.ListMatchesRequest
		want    []uint32
	}{
		{&refereev1.ListMatchesRequest{}, []uint32{6, 5, 4, 3, 2, 1}},
		{&refereev1.ListMatchesRequest{State: "running"}, []uint32{1}},
		{&refereev1.ListMatchesRequest{State: "queued"}, nil},
		{&refereev1.ListMatchesRequest{Game: "belkan"}, []uint32{6}},
		{&refereev1.ListMatchesRequest{Agent: "random", State: "finished"}, []uint32{5, 4, 3, 2}},
	} {
		if got := list(c.request); !slices.Equal(got, c.want) {
			t.Errorf("%v lists %v, want %v", c.request, got, c.want)
		}
	}

	for id, want := range map[uint32]string{stuck: "cancelled", 2: "finished"} {
		got := must(s.client.CancelMatch(t.Context(), &refereev1.CancelMatchRequest{Id: id}))(t).GetMatch()
		if got.GetState() != want {
			t.Errorf("after cancelling: %v", got)
		}
	}
	refused(
		t,
		"retrying a finished match",
		codes.FailedPrecondition,
		second(s.client.RetryMatch(t.Context(), &refereev1.RetryMatchRequest{Id: 2})),
	)
	s.play(knights("mcts:iterations=1,threads=2", "random")) // it needs the core that the cancelled match had
}

func TestAMatchThatKeepsFailingIsParkedAndCanBeRetried(t *testing.T) {
	t.Parallel()
	mended := make(chan struct{})
	s := open(t, withAgent(func(context.Context, *agent.Observation) {
		select {
		case <-mended:
		default:
			panic("a fault of ours")
		}
	}))
	id := create(t, s.client, knights("odd", "random")).GetMatch().GetId()
	m := s.await(id)
	if m.GetState() != "parked" || m.GetResult() != nil ||
		!strings.Contains(m.GetCause(), "on server: the built-in agent odd failed") {
		t.Fatalf("got %v", m)
	}
	close(mended)
	must(s.client.RetryMatch(t.Context(), &refereev1.RetryMatchRequest{Id: id}))(t)
	if m := s.await(id); m.GetState() != "finished" || m.GetCause() != "" {
		t.Errorf("got %v", m)
	}
}

func TestALongLineDelaysNoOther(t *testing.T) {
	s := open(t, withAgent(func(_ context.Context, seen *agent.Observation) {
		if seen.Turn == 1 {
			time.Sleep(100 * time.Millisecond)
		}
	}))
	long := s.begin(roundRobin(1000, "odd", "random")).GetTournament().GetId()
	s.play(knights("greedy", "random"))
	if finished := s.tournament(long).GetFinished(); finished > 500 {
		t.Errorf("one match waited for %d of a tournament's", finished)
	}
}
