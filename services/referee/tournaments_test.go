package referee_test

import (
	"context"
	"fmt"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	service "github.com/palestra-arena/palestra/services/referee"
)

// unused returns an address at which nothing listens, for now.
func unused(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	return listener.Addr().String()
}

// serveAgent serves one agent, which asks for a token.
func (s *site) serveAgent(address string, definition agent.Definition) {
	config := agentservice.Config{
		Listener: must(net.Listen("tcp", address))(s.t), Token: "sesame", MaxMatches: 100, Log: s.config.Log,
		Agents: grpcagent.NewService(time.Now, definition),
	}
	background(s.t, func(ctx context.Context) error { return agentservice.Run(ctx, config) })
}

func TestARemoteEntrantIsWaitedForAndNeverCrowded(t *testing.T) {
	t.Parallel()
	for limit, want := range map[uint32]int{0: 1, 2: 2} {
		s, address := open(t), unused(t)
		s.hire(4)
		d := roundRobin(6, "bot=grpc://"+address, "greedy", "random")
		d.Entrants[0].Token, d.Entrants[0].MaxMatches = "sesame", limit
		id := s.begin(d).GetTournament().GetId()
		built.Eventually(t, "all but the absent entrant's games", func() bool {
			now := s.tournament(id)
			return now.GetFinished() == 6 && slices.Equal(now.GetUnreachable(), []string{"bot"})
		})

		// The first matches wait until the limit is reached, and then leave time to pass it.
		var mu sync.Mutex
		var thinking, most int
		full, fill := context.WithTimeout(t.Context(), 8*time.Second)
		defer fill()
		s.serveAgent(address, oddAgent(agentservice.BuiltIns()[0], func(_ context.Context, seen *agent.Observation) {
			if seen.Turn != 1 {
				return
			}
			mu.Lock()
			thinking++
			most = max(most, thinking)
			if most >= want {
				fill()
			}
			mu.Unlock()
			<-full.Done()
			time.Sleep(100 * time.Millisecond)
			mu.Lock()
			thinking--
			mu.Unlock()
		}))
		bot := standing(s.standings(id), "bot")
		mu.Lock()
		defer mu.Unlock()
		if bot.GetGames() != 12 || len(bot.GetFailures()) > 0 || most != want {
			t.Errorf("with max_matches %d it had %d at once, and stands %v", limit, most, bot)
		}
	}
}

func TestAnEntrantThatStaysAwayFailsAndCanBeWithdrawnOrReplayed(t *testing.T) {
	t.Parallel()
	s := open(t)
	d := roundRobin(2, "bot=grpc://"+unused(t), "greedy", "random")
	d.WaitSeconds = 0.2
	id := s.begin(d).GetTournament().GetId()
	if bot := standing(s.standings(id), "bot"); bot.GetFailures()["no_start"] != 4 {
		t.Errorf("it stands %v", bot)
	}

	withdrawn := must(
		s.client.WithdrawEntrant(t.Context(), &refereev1.WithdrawEntrantRequest{TournamentId: id, Name: "bot"}),
	)(t).GetTournament()
	if !standing(withdrawn, "bot").GetWithdrawn() || standing(withdrawn, "greedy").GetGames() != 2 {
		t.Errorf("after a withdrawal: %v", withdrawn)
	}

	must(
		s.client.ReplayEntrant(
			t.Context(),
			&refereev1.ReplayEntrantRequest{TournamentId: id, Name: "bot", Agent: "greedy"},
		),
	)(t)
	replayed := s.standings(id)
	fresh := open(t)
	want := fresh.standings(fresh.begin(roundRobin(2, "bot=greedy", "greedy", "random")).GetTournament().GetId())
	if !proto.Equal(replayed.GetStandings(), want.GetStandings()) {
		t.Errorf("after a replay: %v, want %v", replayed, want)
	}
}

func TestWithdrawingEndsTheWait(t *testing.T) {
	s := open(t)
	id := s.begin(roundRobin(2, "away=join", "greedy", "random")).GetTournament().GetId()
	must(s.client.WithdrawEntrant(t.Context(), &refereev1.WithdrawEntrantRequest{TournamentId: id, Name: "away"}))(t)
	if ended := s.standings(id); ended.GetState() != "finished" || ended.GetMatches() != 2 || ended.GetFinished() != 2 {
		t.Errorf("got %v", ended)
	}
}

func TestSwissSurvivesACancelAndARestart(t *testing.T) {
	d := roundRobin(2, "a=greedy", "b=greedy", "c=random", "d=random", "e=mcts:iterations=10")
	d.Format, d.Rounds = "swiss", 3
	calm := open(t)
	want := calm.standings(calm.begin(d).GetTournament().GetId())

	s := open(t, noWorker)
	id := s.begin(d).GetTournament().GetId()
	got := must(s.client.CancelTournament(t.Context(), &refereev1.CancelTournamentRequest{Id: id}))(t).GetTournament()
	if got.GetState() != "cancelled" {
		t.Errorf("after a cancel: %v", got)
	}
	again := s.begin(d)
	if !again.GetResumed() || again.GetTournament().GetId() != id || again.GetTournament().GetMatches() != 12 {
		t.Errorf("running it again gave %v", again)
	}
	s.stop()
	got = open(t, func(c *service.Config) { c.Data = s.config.Data }).standings(id)
	if got.GetFinished() != 12 || !proto.Equal(got.GetStandings(), want.GetStandings()) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHugeTournamentStoresOnlyItsNextMatches(t *testing.T) {
	s := open(t, noWorker)
	var agents []string
	for i := range 500 {
		agents = append(agents, fmt.Sprintf("a%d=random", i))
	}
	id := s.begin(roundRobin(8, agents...)).GetTournament().GetId()
	if single := create(t, s.client, knights("greedy", "random")).GetMatch().GetId(); single > 1000 {
		t.Errorf("%d matches were stored before any was played", single-1)
	}
	if got := s.tournament(id); got.GetMatches() != 998_000 || got.GetState() != "running" {
		t.Errorf("it is %s, with %d matches", got.GetState(), got.GetMatches())
	}
	list := must(refereev1.NewAdminServiceClient(s.Admin).ListWorkers(t.Context(), &refereev1.ListWorkersRequest{}))(t)
	if list.GetQueued() != 998_001 {
		t.Errorf("%d matches are queued", list.GetQueued())
	}
}
