package referee_test

import (
	"context"
	"testing"
	"time"

	"go.uber.org/goleak"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// reply is one thing that a scripted agent does: wait, and then speak or fail.
type reply struct {
	after   time.Duration
	message *agentv1.AgentMessage
	err     error
}

// scripted is a seat whose agent is a function. With no reply left it is silent.
type scripted struct {
	onStart []reply // nil for a prompt ready
	onTurn  func(seen *agentv1.Observation, attempt int) []reply
	deafAt  uint32 // the turn from which sending blocks

	seen     *agentv1.Observation
	attempt  int
	pending  []reply
	timeLeft []float64
	reasons  []string
	end      *agentv1.End
	closed   bool
}

func (s *scripted) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	switch kind := message.GetKind().(type) {
	case *agentv1.RefereeMessage_Start:
		if s.pending = s.onStart; s.onStart == nil {
			s.pending = []reply{ready(0)}
		}
		return nil
	case *agentv1.RefereeMessage_Observation:
		s.seen, s.attempt = kind.Observation, 1
		s.timeLeft = append(s.timeLeft, s.seen.GetTimeLeftSeconds())
	case *agentv1.RefereeMessage_Rejection:
		s.attempt++
		s.timeLeft = append(s.timeLeft, kind.Rejection.GetTimeLeftSeconds())
		s.reasons = append(s.reasons, kind.Rejection.GetReason())
	case *agentv1.RefereeMessage_End:
		s.end = kind.End
		return nil
	}
	if s.seen.GetTurn() == s.deafAt {
		<-ctx.Done()
		return ctx.Err()
	}
	s.pending = append(s.pending, s.onTurn(s.seen, s.attempt)...)
	return nil
}

func (s *scripted) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if len(s.pending) == 0 {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	next := s.pending[0]
	s.pending = s.pending[1:]
	if next.after > 0 {
		select {
		case <-time.After(next.after):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return next.message, next.err
}

func (s *scripted) Close() { s.closed = true }

func ready(after time.Duration) reply {
	return reply{
		after:   after,
		message: &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{Name: "script"}}},
	}
}

func act(action *agentv1.Action) reply {
	return reply{message: &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}}
}

func knightMove(turn uint32, move *agentv1.KnightsMove) reply {
	return act(&agentv1.Action{Turn: turn, Move: &agentv1.Action_Knights{Knights: move}})
}

func belkanMove(turn uint32, move *agentv1.BelkanMove) reply {
	return act(&agentv1.Action{Turn: turn, Move: &agentv1.Action_Belkan{Belkan: move}})
}

// legal answers either game after some thought.
func legal(seen *agentv1.Observation, after time.Duration) reply {
	r := belkanMove(
		seen.GetTurn(),
		&agentv1.BelkanMove{Action: []string{"forward", "forward", "left"}[seen.GetTurn()%3]},
	)
	if moves := seen.GetKnights().GetLegalMoves(); len(moves) > 0 {
		r = knightMove(seen.GetTurn(), moves[int(seen.GetTurn())*7%len(moves)])
	}
	r.after = after
	return r
}

// thinker takes the given times for its first turns, and none for the rest.
func thinker(times ...time.Duration) *scripted {
	return &scripted{onTurn: func(seen *agentv1.Observation, _ int) []reply {
		if turn := int(seen.GetTurn()); turn <= len(times) {
			return []reply{legal(seen, times[turn-1])}
		}
		return []reply{legal(seen, 0)}
	}}
}

func moveClock() *matchv1.Clock {
	return &matchv1.Clock{MoveSeconds: 5, MarginSeconds: 0.05, StartupSeconds: 30}
}

// knightsMatch seats the agent as player 2, who moves first, against a prompt one.
func knightsMatch(clock *matchv1.Clock, seat referee.Seat) referee.Match {
	return withGame(referee.Match{Seats: []referee.Seat{thinker(), seat}, Spec: &matchv1.Spec{
		Seats: []*matchv1.Seat{{Name: "other", Clock: moveClock()}, {Name: "agent", Clock: clock}},
		Setup: &matchv1.Spec_Knights{Knights: &matchv1.KnightsSetup{}},
	}})
}

func belkanMatch(rows []string, steps uint32, seat referee.Seat) referee.Match {
	return withGame(referee.Match{Seats: []referee.Seat{seat}, Spec: &matchv1.Spec{
		Seats: []*matchv1.Seat{{Name: "agent", Clock: &matchv1.Clock{BankSeconds: 300, StartupSeconds: 30}}},
		Setup: &matchv1.Spec_Belkan{Belkan: &matchv1.BelkanSetup{
			Ruleset: "missions", MapRows: rows, Steps: steps, Dice: &matchv1.BelkanSetup_CourseSeed{CourseSeed: 1},
		}},
	}})
}

func withGame(m referee.Match) referee.Match {
	began := time.Now()
	m.Now = func() time.Duration { return time.Since(began) }
	m.Game, _ = newGame(m.Spec)
	return m
}

func newGame(spec *matchv1.Spec) (referee.Game, error) {
	if spec.GetKnights() != nil {
		return knightsgame.New(spec.GetKnights())
	}
	return belkangame.New(spec.GetBelkan())
}

func verify(record *referee.Record) error {
	game, err := newGame(record.Header.GetSpec())
	if err != nil {
		return err
	}
	return referee.Verify(record, game)
}

// play returns the record of a match, once it has seen that the record verifies.
func play(t testing.TB, m referee.Match) *referee.Record {
	t.Helper()
	record, err := referee.Play(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	if err := verify(record); err != nil {
		t.Fatal(err)
	}
	return record
}
