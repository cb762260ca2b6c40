package grpcagent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/seconds"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkanwire"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
)

// maxSheetSide is the side of the largest map. It bounds what a start can make an
// agent allocate.
const maxSheetSide = 1000

// maxNoteBytes is as much of a note as the referee keeps.
const maxNoteBytes = 200

// Session is an agent's side of one match, apart from any transport.
type Session struct {
	definitions []agent.Definition
	now         func() time.Time

	matchID string
	game    string
	agent   agent.Agent
	sheet   *belkan.Sheet // set in Belkan
	// drawn holds changes to the sheet until the next observation shows that the
	// referee took them, so that a rejected action loses none.
	drawn []*agentv1.SheetRun

	// last is sent again if a turn is repeated after a reconnection. Calling Act twice would confuse
	// an agent that counts its own steps.
	last *agentv1.AgentMessage

	observation agent.Observation
	position    knights.Position
	custom      *agentv1.CustomView
	seen        belkan.Observation
}

// NewSession returns a session that will play whichever of the definitions its
// start message asks for. Its agent tells the time by now.
func NewSession(now func() time.Time, definitions ...agent.Definition) *Session {
	return &Session{definitions: definitions, now: now}
}

// Answer returns the agent's answer to a message, or nil if it needs none. The answer
// is valid until the next call. An error means that the message made no sense, and the
// session cannot go on.
func (s *Session) Answer(ctx context.Context, message *agentv1.RefereeMessage) (*agentv1.AgentMessage, error) {
	if start := message.GetStart(); start != nil {
		return s.begin(start)
	}
	if s.agent == nil {
		return nil, errors.New("the first message must be start")
	}
	switch kind := message.GetKind().(type) {
	case *agentv1.RefereeMessage_Observation:
		if s.last != nil && s.last.GetAction().GetTurn() == kind.Observation.GetTurn() {
			return s.last, nil
		}
		if err := s.observe(kind.Observation); err != nil {
			return nil, fmt.Errorf("turn %d: %w", kind.Observation.GetTurn(), err)
		}
		return s.act(ctx)
	case *agentv1.RefereeMessage_Rejection:
		if s.observation.Turn == 0 {
			return nil, errors.New("a rejection came before any observation")
		}
		s.observation.Rejection = kind.Rejection.GetReason()
		s.observation.TimeLeft = seconds.Duration(kind.Rejection.GetTimeLeftSeconds())
		return s.act(ctx)
	case *agentv1.RefereeMessage_End:
		if ender, ok := s.agent.(agent.Ender); ok {
			end := kind.End
			ender.End(agent.Result{
				Ending:  end.GetEnding(),
				Outcome: end.GetOutcome(),
				Status:  end.GetStatus(),
				Cause:   end.GetCause(),
				Metrics: end.GetMetrics(),
			})
		}
	}
	return nil, nil
}

func (s *Session) begin(message *agentv1.Start) (*agentv1.AgentMessage, error) {
	definition, err := agent.Find(s.definitions, message.GetAgent(), message.GetGame())
	if err != nil {
		return nil, err
	}
	ready := &agentv1.AgentMessage{
		Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{Name: definition.Name, Version: definition.Version}},
	}
	if message.GetResumed() && s.agent != nil && message.GetMatchId() == s.matchID {
		return ready, nil
	}

	start := agent.Start{
		MatchID: message.GetMatchId(), Game: message.GetGame(), Seat: int(message.GetSeat()),
		Seats:   int(message.GetSeats()),
		Options: message.GetOptions(), Rand: agent.NewRand(message.GetSeed()), Now: s.now,
		Clock: agent.Clock{
			Move:      seconds.Duration(message.GetClock().GetMoveSeconds()),
			Bank:      seconds.Duration(message.GetClock().GetBankSeconds()),
			Increment: seconds.Duration(message.GetClock().GetIncrementSeconds()),
		},
	}
	*s = Session{definitions: s.definitions, now: s.now, matchID: start.MatchID, game: start.Game}
	if agent.IsCustom(start.Game) {
		start.Custom = readCustomRules(message.GetCustom())
	}
	if start.Game == agent.Belkan {
		rules := message.GetBelkan()
		if rules.GetSheetRows() > maxSheetSide || rules.GetSheetColumns() > maxSheetSide {
			return nil, fmt.Errorf("the sheet is larger than the limit of %d cells a side", maxSheetSide)
		}
		s.sheet = belkan.NewSheet(int(rules.GetSheetRows()), int(rules.GetSheetColumns()))
		start.Belkan = &agent.BelkanStart{
			Ruleset: belkan.Ruleset(rules.GetRuleset()),
			Steps:   int(rules.GetSteps()),
			Sheet:   s.sheet,
		}
	}
	if s.agent, err = definition.Begin(start); err != nil {
		return nil, err
	}
	return ready, nil
}

func (s *Session) observe(message *agentv1.Observation) (err error) {
	s.drawn = nil
	s.observation = agent.Observation{
		Turn:     int(message.GetTurn()),
		TimeLeft: seconds.Duration(message.GetTimeLeftSeconds()),
		BankLeft: seconds.Duration(message.GetBankLeftSeconds()),
		TimeUsed: seconds.Duration(message.GetTimeUsedSeconds()),
	}
	if agent.IsCustom(s.game) {
		s.custom = message.GetCustom()
		return nil
	}
	if s.game == agent.Belkan {
		s.observation.Belkan = &s.seen
		return belkanwire.ReadView(message.GetBelkan(), &s.seen)
	}
	s.position, err = knightswire.Position(message.GetKnights())
	if err == nil && s.position.Over() {
		return errors.New("the game is already over")
	}
	return err
}

func (s *Session) act(ctx context.Context) (*agentv1.AgentMessage, error) {
	// The agent gets a new copy each time, since it may change its copy and still be asked again.
	if s.game == agent.Knights {
		position := s.position
		s.observation.Knights = &position
	} else if agent.IsCustom(s.game) {
		s.observation.Custom = readCustomView(s.custom)
	}
	turn := s.observation.Turn
	choice := s.agent.Act(ctx, &s.observation)

	if s.last == nil {
		s.last = &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: new(agentv1.Action)}}
	}
	action := s.last.GetAction()
	action.Turn = uint32(turn)
	action.Note = plain.Line(choice.Note, maxNoteBytes)
	switch s.game {
	case agent.Knights:
		action.Move = &agentv1.Action_Knights{Knights: knightswire.Message(choice.Knights)}
	case agent.Belkan:
		s.writeBelkanMove(action, choice)
	default:
		move, err := writeCustomMove(choice.Move)
		if err != nil {
			return nil, err
		}
		action.Move = &agentv1.Action_Custom{Custom: move}
	}
	return s.last, nil
}

func (s *Session) writeBelkanMove(action *agentv1.Action, choice agent.Action) {
	if action.GetBelkan() == nil {
		action.Move = &agentv1.Action_Belkan{Belkan: new(agentv1.BelkanMove)}
	}
	s.drawn = append(s.drawn, belkanwire.Runs(s.sheet.Changes())...)
	*action.GetBelkan() = agentv1.BelkanMove{
		Action: choice.Belkan.String(),
		Sheet:  s.drawn,
		Plan:   belkan.Route(choice.Plan),
	}
}
