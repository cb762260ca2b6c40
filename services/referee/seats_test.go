package referee_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc/codes"

	dialin "github.com/palestra-arena/palestra/internal/join"
	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	service "github.com/palestra-arena/palestra/services/referee"
)

func toyGames(config *service.Config) { config.Seats.Games = gametest.Catalog() }

func toySpec(t *testing.T, kind game.Kind, agents ...string) *matchv1.Spec {
	var entrants []*matchv1.Seat
	for _, agent := range agents {
		entrants = append(entrants, seated(agent))
	}
	return game.Series{Kind: kind, Scenario: must(game.DefaultScenario(kind))(t), Seed: 1}.Spec(0, entrants...)
}

// joinToyGame dials in as one process. It plays the digit that it is shown, or else its first legal
// move. It fails the test if it is given two seats of one match.
func joinToyGame(t *testing.T, server string, ticket *refereev1.Ticket, onTurn func()) <-chan error {
	conn := must(rpc.Dial(server, nil, ticket.GetSecret()))(t)
	t.Cleanup(func() { conn.Close() })
	seats := map[string]uint32{}
	//nolint:unparam // dialin.Run fixes the signature
	answer := func(_ context.Context, message *agentv1.RefereeMessage) (*agentv1.AgentMessage, error) {
		if start := message.GetStart(); start != nil {
			if earlier, resumed := seats[start.GetMatchId()]; resumed && earlier != start.GetSeat() {
				t.Errorf("a process moved from seat %d to seat %d", earlier, start.GetSeat())
			}
			seats[start.GetMatchId()] = start.GetSeat()
			return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{}}}, nil
		}
		seen := message.GetObservation()
		if seen == nil {
			return nil, nil
		}
		onTurn()
		move := &agentv1.CustomMove{Move: seen.GetCustom().GetLegalMoves()[0]}
		if digit, shown := seen.GetCustom().GetView().GetStructValue().GetFields()["digit"]; shown {
			move.Move = digit
		}
		action := &agentv1.Action{Turn: seen.GetTurn(), Move: &agentv1.Action_Custom{Custom: move}}
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
	}
	return background(t, func(ctx context.Context) error { return dialin.Run(ctx, conn, answer, func(string) {}) })
}

func awaitAll(t *testing.T, processes ...<-chan error) {
	t.Helper()
	for _, done := range processes {
		if err := <-done; err != nil {
			t.Error(err)
		}
	}
}

func expectPerfectTeam(t *testing.T, m *refereev1.Match) {
	t.Helper()
	var got []string
	for _, seat := range m.GetResult().GetSeats() {
		got = append(got, fmt.Sprint(seat.GetStatus(), " ", seat.GetMetrics()["hits"]))
	}
	if fmt.Sprint(got) != "[ok 3 ok 3]" {
		t.Errorf("got %v", m)
	}
}

func TestATeamPlaysAMatchWithOneTicket(t *testing.T) {
	s := open(t, toyGames)
	created := create(t, s.client, toySpec(t, gametest.Signal{}, "ana=join"))
	id, tickets := created.GetMatch().GetId(), created.GetTickets()
	if len(tickets) != 1 || tickets[0].GetSeats() != 2 {
		t.Fatalf("the tickets are %v", tickets)
	}
	first := joinToyGame(t, s.Addresses.GRPC, tickets[0], func() {})
	built.Eventually(t, "the wait for the second seat", func() bool {
		return strings.Contains(s.match(id).GetCause(), "waiting for ana")
	})
	awaitAll(t, first, joinToyGame(t, s.Addresses.GRPC, tickets[0], func() {}))
	expectPerfectTeam(t, s.match(id))

	mixed := toySpec(t, gametest.Signal{}, "ana=join")
	mixed.Seats[0].Agent = "grpc://127.0.0.1:1"
	_, err := s.client.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: mixed})
	refused(t, "half a team that dials in", codes.InvalidArgument, err)
}

func TestATeamsProcessesKeepTheirSeatsWhenTheyReconnect(t *testing.T) {
	s := open(t, toyGames)
	line := newWire(t, s.Addresses.GRPC, 0)
	created := create(t, s.client, toySpec(t, gametest.Signal{}, "ana=join"))
	var turns atomic.Int32
	cutEveryOtherTurn := func() {
		if turns.Add(1)%2 == 1 {
			line.cut()
		}
	}
	ticket := created.GetTickets()[0]
	awaitAll(
		t,
		joinToyGame(
			t,
			line.address,
			ticket,
			cutEveryOtherTurn,
		),
		joinToyGame(t, line.address, ticket, cutEveryOtherTurn),
	)
	expectPerfectTeam(t, s.match(created.GetMatch().GetId()))
}

func toyTournament(t *testing.T, kind game.Kind, agents ...string) *refereev1.TournamentDefinition {
	d := roundRobin(3, agents...)
	d.Game = kind.Info().Name
	d.Scenarios = []*matchv1.Spec{must(game.DefaultScenario(kind))(t).Spec}
	return d
}

func TestTeamsPlayATournamentWithATicketEach(t *testing.T) {
	s := open(t, toyGames)
	d := toyTournament(t, gametest.Signal{}, "ana=join", "eva=join")
	d.Format, d.Games, d.Seed, d.Seeds = "maps", 0, 0, []uint32{1, 2, 3}
	begun := s.begin(d)
	var processes []<-chan error
	for _, ticket := range begun.GetTickets() {
		for range ticket.GetSeats() {
			processes = append(processes, joinToyGame(t, s.Addresses.GRPC, ticket, func() {}))
		}
	}
	awaitAll(t, processes...)
	request := &refereev1.ListMatchesRequest{TournamentId: begun.GetTournament().GetId()}
	matches := must(s.client.ListMatches(t.Context(), request))(t).GetMatches()
	if len(processes) != 4 || len(matches) != 6 {
		t.Errorf("%d processes played %d matches", len(processes), len(matches))
	}
	for _, m := range matches {
		expectPerfectTeam(t, m)
	}
}

func TestThreeRivalsDialInWithATicketEach(t *testing.T) {
	s := open(t, toyGames)
	begun := s.begin(toyTournament(t, gametest.Harvest{}, "ana=join", "eva=join", "ida=join"))
	var processes []<-chan error
	for _, ticket := range begun.GetTickets() {
		processes = append(processes, joinToyGame(t, s.Addresses.GRPC, ticket, func() {}))
	}
	awaitAll(t, processes...)
	request := &refereev1.ListMatchesRequest{TournamentId: begun.GetTournament().GetId()}
	var got []string
	for _, m := range must(s.client.ListMatches(t.Context(), request))(t).GetMatches() {
		got = append(got, m.GetResult().GetEnding())
	}
	if fmt.Sprint(got) != "[last_round last_round last_round]" {
		t.Errorf("the matches ended %v", got)
	}
}
