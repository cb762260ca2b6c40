package referee_test

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/seat"
	service "github.com/palestra-arena/palestra/services/referee"
)

// byHand is a worker whose every call the test makes.
type byHand struct {
	*site
	calls     refereev1.WorkerServiceClient
	abilities []string
}

func (s *site) byHand(name string, abilities ...string) byHand {
	return byHand{s, refereev1.NewWorkerServiceClient(s.dial(s.token(name, "worker"))), abilities}
}

func (w byHand) tryClaim(id uint32) (*refereev1.ClaimResponse, error) {
	must(
		w.calls.Heartbeat(
			w.t.Context(),
			&refereev1.HeartbeatRequest{WorkerId: "w", Name: "by hand", Cores: 1, Abilities: w.abilities},
		),
	)(w.t)
	return w.calls.Claim(w.t.Context(), &refereev1.ClaimRequest{WorkerId: "w", MatchId: id})
}

func (w byHand) claim(id uint32) (claim *refereev1.ClaimResponse) {
	built.Eventually(w.t, "the match to be on offer", func() bool {
		claim, _ = w.tryClaim(id)
		return claim != nil
	})
	return claim
}

func (w byHand) playHere(spec *matchv1.Spec) *referee.Record {
	return must(runner.New(seat.NewHost(w.config.Seats), time.Now, rand.Reader).Play(w.t.Context(), spec, nil))(w.t)
}

func (w byHand) finish(attempt string, record *referee.Record) error {
	stream := must(w.calls.Finish(w.t.Context()))(w.t)
	_ = stream.Send(&refereev1.FinishRequest{Attempt: attempt, Chunk: must(record.MarshalBinary())(w.t)})
	return second(stream.CloseAndRecv())
}

func TestOnlyTheCurrentAttemptStoresAResult(t *testing.T) {
	t.Parallel()
	s := open(t, noWorker, func(c *service.Config) { c.Lease = 2 * time.Second })
	id := create(t, s.client, knights("greedy", "random")).GetMatch().GetId()
	first, other := s.byHand("first"), s.byHand("other")
	lapsed := first.claim(id)
	record := first.playHere(lapsed.GetSpec())
	current := other.claim(id) // once the first's lease has run out

	refused(t, "the lapsed attempt", codes.FailedPrecondition, first.finish(lapsed.GetAttempt(), record))
	if err := other.finish(current.GetAttempt(), record); err != nil {
		t.Fatal(err)
	}
	refused(t, "a second result", codes.FailedPrecondition, other.finish(current.GetAttempt(), record))
}

func TestForgedRecordsAreRefused(t *testing.T) {
	t.Parallel()
	s := open(t, noWorker)
	w := s.byHand("forger")
	id := create(t, s.client, knights("greedy", "random")).GetMatch().GetId()
	for _, forge := range []func(*matchv1.Spec) *referee.Record{
		func(spec *matchv1.Spec) *referee.Record {
			record := w.playHere(spec)
			record.Result.Winner = 2
			return record
		},
		func(spec *matchv1.Spec) *referee.Record {
			spec.Seats[1].Agent = "greedy"
			return w.playHere(spec)
		},
		func(*matchv1.Spec) *referee.Record { return &referee.Record{Header: &matchv1.Header{FormatVersion: 1}} },
	} {
		claim := w.claim(id)
		refused(
			t,
			"a forged record",
			codes.InvalidArgument,
			w.finish(claim.GetAttempt(), forge(proto.CloneOf(claim.GetSpec()))),
		)
	}
	if m := s.await(id); m.GetState() != "parked" || !strings.Contains(m.GetCause(), "its record was refused") {
		t.Errorf("got %v", m)
	}
}

func (s *site) upload(text string) *bundle.Bundle {
	files := must(bundle.PackFS(fstest.MapFS{"agent.py": {Data: []byte(text)}}))(s.t)
	if got := must(remote.Upload(s.t.Context(), s.client, files.Bytes()))(s.t); got != files.Spec() {
		s.t.Fatalf("the server calls %s %s", files.Spec(), got)
	}
	return files
}

func TestWorkersGetOnlyMatchesThatTheyCanPlayAndOnlyTheirFiles(t *testing.T) {
	s := open(t, noWorker)
	needed, another := s.upload("print('mine')"), s.upload("print('theirs')")
	id := create(t, s.client, knights("ana="+needed.Spec(), "random")).GetMatch().GetId()

	unable := s.byHand("unable", "sandbox", "java")
	refused(t, "a worker with no Python", codes.FailedPrecondition, second(unable.tryClaim(id)))
	list := must(refereev1.NewAdminServiceClient(s.Admin).ListWorkers(t.Context(), &refereev1.ListWorkersRequest{}))(t)
	if cause := s.match(id).
		GetCause(); cause != "waiting for a worker with python+sandbox" ||
		!slices.Equal(list.GetUnmetNeeds(), []string{"python+sandbox"}) {
		t.Errorf("the match is %q, and the workers %v", cause, list)
	}

	able := s.byHand("able", "sandbox", "python")
	attempt := able.claim(id).GetAttempt()
	fetch := func(attempt string, files *bundle.Bundle) ([]byte, error) {
		return rpc.Gather(
			bundle.MaxBytes,
			must(
				able.calls.FetchFiles(t.Context(), &refereev1.FetchFilesRequest{Attempt: attempt, Sha256: files.Sum()}),
			)(t).Recv,
		)
	}
	if got := must(fetch(attempt, needed))(t); !slices.Equal(got, needed.Bytes()) {
		t.Error("the files came back changed")
	}
	refused(t, "another's files", codes.PermissionDenied, second(fetch(attempt, another)))
	must(able.calls.GiveUp(t.Context(), &refereev1.GiveUpRequest{Attempt: attempt}))(t)
	refused(t, "files after the attempt", codes.FailedPrecondition, second(fetch(attempt, needed)))
}
