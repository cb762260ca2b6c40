package grading_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

func loadToy(t *testing.T, visible, hidden string) *assignment.Assignment {
	t.Helper()
	a, err := assignment.Load(gametest.Catalog(), fstest.MapFS{
		assignment.File:       {Data: []byte(visible)},
		assignment.HiddenFile: {Data: []byte(secret + hidden)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// toyPlayer plays the toy games through the real match loop, with toySeats.
type toyPlayer struct {
	// turn is how long each turn takes on the matches' clock.
	turn   time.Duration
	played atomic.Int32
}

func (p *toyPlayer) grader() *grading.Grader { return &grading.Grader{Player: p, Store: new(stage)} }

func (p *toyPlayer) Play(ctx context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	p.played.Add(1)
	instance, err := gametest.Catalog().Start(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer instance.Close()
	var now atomic.Int64
	match := referee.Match{ID: "toy", Spec: spec, Game: instance}
	match.Now = func() time.Duration { return time.Duration(now.Load()) }
	for i, seat := range spec.GetSeats() {
		think := func() { now.Add(int64(p.turn)) }
		match.Seats = append(match.Seats, &toySeat{agent: seat.GetAgent(), number: i + 1, think: think})
	}
	return referee.Play(ctx, match)
}

// toySeat plays as its agent's name says:
//
//	echo     repeats the digit that it is shown
//	wrong    answers with the next digit
//	pickN    always picks N
//	quitsN   plays as echo, but in seat N it crashes on its second turn
//	crash    crashes on its first turn
type toySeat struct {
	agent  string
	number int
	think  func()

	observation *agentv1.Observation
	turns       int
}

func (s *toySeat) Close() {}

func (s *toySeat) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	s.observation = message.GetObservation()
	return nil
}

func (s *toySeat) Receive(context.Context) (*agentv1.AgentMessage, error) {
	if s.observation == nil {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{}}}, nil
	}
	s.turns++
	s.think()
	move := int(s.observation.GetCustom().GetView().GetStructValue().GetFields()["digit"].GetNumberValue())
	switch {
	case s.agent == "crash", s.agent == fmt.Sprint("quits", s.number) && s.turns == 2:
		return nil, referee.Fail(referee.StatusCrashed, "seat %d exited", s.number)
	case s.agent == "wrong":
		move = (move + 1) % 10
	case strings.HasPrefix(s.agent, "pick"):
		move = int(s.agent[len("pick")] - '0')
	}
	custom := &agentv1.CustomMove{Move: structpb.NewNumberValue(float64(move))}
	action := &agentv1.Action{Turn: s.observation.GetTurn(), Move: &agentv1.Action_Custom{Custom: custom}}
	return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
}

func expectScores(t *testing.T, what string, cases []grading.Case, want ...float64) {
	t.Helper()
	if got := scores(grading.Report{Cases: cases}); !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v, from %+v", what, got, want, cases)
	}
}

func rank(t *testing.T, p *toyPlayer, a *assignment.Assignment, agents ...string) []grading.Case {
	t.Helper()
	cases, err := p.grader().Rank(t.Context(), a.Tournament, agents, grading.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestATeamHasOneScoreAndEitherSeatsFailureIsItsOwn(t *testing.T) {
	a := loadToy(t, `{game: signal, settings: {rounds: 4}, cases: [
		{points: 8, linear: {full: 4}},
		{points: 8, linear: {full: 8}, settings: {rounds: 2}, on_crash: zero}]}`, "")
	g := new(toyPlayer).grader()
	expectScores(t, "echo", grade(t, g, a, "echo").Cases, 8, 2)
	expectScores(t, "wrong", grade(t, g, a, "wrong").Cases, 0, 0)
	for seat := 1; seat <= 2; seat++ {
		report := grade(t, g, a, fmt.Sprint("quits", seat))
		expectScores(t, fmt.Sprint("a crash in seat ", seat), report.Cases, 2, 0)
		match := report.Cases[0].Matches[0]
		if report.Status != referee.StatusCrashed ||
			!strings.Contains(match.Cause, fmt.Sprintf("seat %d exited", seat)) {
			t.Errorf("a crash in seat %d gave %+v", seat, match)
		}
		if !report.Playable() {
			t.Errorf("both seats moved before seat %d crashed, so the team may enter a tournament", seat)
		}
	}
	if grade(t, g, a, "crash").Playable() {
		t.Error("a team that never moves may enter a tournament")
	}
}

func TestATeamsBudgetCountsBothSeats(t *testing.T) {
	// Each seat thinks for 3 seconds in a match, so two matches use up the budget.
	a := loadToy(t, `{game: signal, limits: {budget: 10s},
		cases: [{points: 8, linear: {full: 3}, seeds: [1, 2, 3, 4]}]}`, "")
	report := grade(t, (&toyPlayer{turn: time.Second}).grader(), a, "echo")
	expectScores(t, "echo", report.Cases, 4)
	matches := report.Cases[0].Matches
	if matches[1].Seconds != 6 || matches[2].Status != grading.StatusOverBudget {
		t.Errorf("got %+v", matches)
	}
}

func TestARivalScoresTheShareOfRivalsThatItBeats(t *testing.T) {
	a := loadToy(t, `{game: harvest, cases: [
		{points: 10, opponents: [pick2]},
		{points: 10, opponents: [pick2], metric: wins},
		{points: 10, opponents: [pick1, pick3]},
		{points: 10, opponents: [pick2], metric: apples, linear: {full: 30}, settings: {rounds: 10}}]}`, "")
	g := new(toyPlayer).grader()
	expectScores(t, "pick3", grade(t, g, a, "pick3").Cases, 10, 10, 7.5, 10)
	expectScores(t, "pick2", grade(t, g, a, "pick2").Cases, 5, 0, 5, 6.67)
	expectScores(t, "pick1", grade(t, g, a, "pick1").Cases, 0, 0, 2.5, 3.33)

	crashed := grade(t, g, a, "crash")
	expectScores(t, "crash", crashed.Cases, 0, 0, 0, 0)
	if crashed.Status != referee.StatusCrashed || crashed.Playable() {
		t.Errorf("got %+v", crashed)
	}
}

func TestAnOpponentsFailureAmongThreeRivalsGivesNoMark(t *testing.T) {
	a := loadToy(t, `{game: harvest, cases: [{points: 10, opponents: [crash]}]}`, "")
	g := new(toyPlayer).grader()
	_, err := g.Grade(t.Context(), a, grading.Submission{Agent: "pick3"}, grading.Options{})
	if err == nil || !strings.Contains(err.Error(), "the assignment's own agent failed") {
		t.Errorf("got %v", err)
	}
	for key := range g.Store.(*stage).saved.Range {
		t.Errorf("the match %v was stored", key)
	}
}

func TestAToyGamesHiddenCasesCountAndShowOnlyTheirPoints(t *testing.T) {
	for _, c := range []struct{ visible, hidden, agent string }{
		{`{game: signal, cases: [{points: 4, linear: {full: 3}}]}`,
			`cases: [{name: CANARY, points: 6, linear: {full: 10}, settings: {rounds: 5}}]`, "echo"},
		{`{game: harvest, cases: [{points: 4, opponents: [pick1]}]}`,
			`cases: [{name: CANARY, points: 6, opponents: [pick2], settings: {rounds: 5}}]`, "pick2"},
	} {
		report := grade(t, new(toyPlayer).grader(), loadToy(t, c.visible, c.hidden), c.agent)
		expectScores(t, "before the release", report.For(grading.BeforeRelease).Cases, 4)
		released := report.For(grading.AfterRelease)
		expectScores(t, "after the release", released.Cases, 4, 3)
		if hidden := released.Cases[1]; hidden.Name == "CANARY" || hidden.Matches != nil || hidden.Explanation != "" {
			t.Errorf("a student sees %+v", hidden)
		}
	}
}

func TestAClassTournamentOfTeams(t *testing.T) {
	a := loadToy(t, `{game: signal, tournament: {points: 9, seeds: [1, 2], settings: {rounds: 5}}}`, "")
	cases := rank(t, new(toyPlayer), a, "wrong", "", "echo", "quits2")
	expectScores(t, "teams", cases, 3, 0, 9, 6)
	if want := "Rank 1 of 3, with 5 tournament points from 2 matches."; cases[2].Explanation != want {
		t.Errorf("got %q", cases[2].Explanation)
	}
}

func TestAClassTournamentOfThreeRivals(t *testing.T) {
	for _, format := range []string{"swiss", "round-robin"} {
		a := loadToy(t, `{game: harvest, cases: [{points: 1, opponents: [pick1]}],
			tournament: {points: 9, format: `+format+`}}`, "")
		expectScores(t, format, rank(t, new(toyPlayer), a, "pick1", "pick3", "", "pick2"), 3, 9, 0, 6)
	}
}

func TestNobodyRestsThroughAWholeClassTournament(t *testing.T) {
	a := loadToy(t, `{game: harvest, cases: [{points: 1, opponents: [pick1]}], tournament: {points: 8, rounds: 1}}`, "")
	for _, agents := range [][]string{{"pick3", "pick2", "pick2b", "pick1"}, {"pick3", "pick2", "pick2b", "pick2c", "pick1"}} {
		cases := rank(t, new(toyPlayer), a, agents...)
		for i, c := range cases {
			if strings.Contains(c.Explanation, "from 0 matches") {
				t.Errorf("%s: %s", agents[i], c.Explanation)
			}
		}
		if weakest := cases[len(cases)-1]; weakest.Score >= cases[0].Score {
			t.Errorf("the weakest agent got %+v", weakest)
		}
	}
}

func TestAClassTournamentWithTooFewEntrantsSaysThatNothingWasPlayed(t *testing.T) {
	a := loadToy(t, `{game: harvest, cases: [{points: 1, opponents: [pick1]}], tournament: {points: 9}}`, "")
	player := new(toyPlayer)
	cases := rank(t, player, a, "pick1", "", "pick3")
	expectScores(t, "two entrants", cases, 9, 0, 9)
	const want = "No match was played: one needs 3 entrants, and the tournament had 2."
	if player.played.Load() > 0 || !strings.HasPrefix(cases[0].Explanation, want) {
		t.Errorf("%d matches were played, and the report says %q", player.played.Load(), cases[0].Explanation)
	}
}
