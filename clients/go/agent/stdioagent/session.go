package stdioagent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

const (
	maxSheetSide = 1000
	maxNote      = 200
	maxPlan      = 2000
)

// session turns the referee's messages into calls of an agent, and its answers
// into messages.
type session struct {
	definition agent.Definition

	matchID string
	game    string
	agent   agent.Agent
	sheet   *belkan.Sheet // set in Belkan
	seen    *observation
	latest  *agentMessage
	// drawn holds changes to the sheet until a new turn shows that the referee took them.
	drawn []sheetRun
}

// answer returns nil for a message that needs no answer.
func (s *session) answer(ctx context.Context, message *refereeMessage) (*agentMessage, error) {
	switch {
	case message.Start != nil:
		reply := &agentMessage{Ready: &ready{Name: s.definition.Name, Version: s.definition.Version}}
		return reply, s.begin(message.Start)
	case s.agent == nil:
		return nil, errors.New("the first message must be start")
	case message.Observation != nil:
		// A turn is repeated after a reconnection, but the agent has taken that step already.
		if s.seen != nil && s.seen.Turn == message.Observation.Turn {
			return s.latest, nil
		}
		s.seen = message.Observation
		s.drawn = nil
		return s.act(ctx, s.seen.TimeLeft, "")
	case message.Rejection != nil && s.seen != nil:
		return s.act(ctx, message.Rejection.TimeLeft, message.Rejection.Reason)
	case message.End != nil:
		if ender, ok := s.agent.(agent.Ender); ok {
			ender.End(*message.End)
		}
	}
	return nil, nil
}

func (s *session) begin(message *start) (err error) {
	if message.Resumed && s.agent != nil && message.MatchID == s.matchID {
		return nil
	}
	*s = session{definition: s.definition, matchID: message.MatchID, game: message.Game}
	clock, rules := message.Clock, message.Belkan
	start := agent.Start{
		MatchID: message.MatchID,
		Game:    message.Game,
		Seat:    message.Seat,
		Seats:   message.Seats,
		Clock: agent.Clock{
			Move:      clock.Move.duration(),
			Bank:      clock.Bank.duration(),
			Increment: clock.Increment.duration(),
		},
		Options: message.Options,
		Rand:    agent.NewRand(message.Seed),
		Now:     time.Now,
	}
	if agent.IsCustom(start.Game) {
		start.Custom = &message.Custom
		if start.Custom.Settings == nil {
			start.Custom.Settings = json.RawMessage("{}")
		}
	}
	if start.Game == agent.Belkan {
		if max(rules.Rows, rules.Columns) > maxSheetSide {
			return fmt.Errorf("the sheet is larger than the limit of %d cells a side", maxSheetSide)
		}
		s.sheet = belkan.NewSheet(int(rules.Rows), int(rules.Columns))
		start.Belkan = &agent.BelkanStart{Ruleset: rules.Ruleset, Steps: rules.Steps, Sheet: s.sheet}
	}
	s.agent, err = s.definition.Begin(start)
	return err
}

func (s *session) act(ctx context.Context, timeLeft seconds, rejection string) (_ *agentMessage, err error) {
	obs := &agent.Observation{
		Turn: s.seen.Turn, Rejection: rejection,
		TimeLeft: timeLeft.duration(), BankLeft: s.seen.BankLeft.duration(), TimeUsed: s.seen.TimeUsed.duration(),
	}
	switch s.game {
	case agent.Knights:
		obs.Knights, err = s.seen.position()
	case agent.Belkan:
		obs.Belkan, err = s.seen.Belkan.observation()
	default:
		obs.Custom = s.seen.Custom.observation()
	}
	if err != nil {
		return nil, fmt.Errorf("turn %d: %w", s.seen.Turn, err)
	}
	choice := s.agent.Act(ctx, obs)

	reply := &action{Turn: s.seen.Turn, Note: fmt.Sprintf("%.*s", maxNote, choice.Note)}
	switch s.game {
	case agent.Knights:
		reply.Knights = &knightsMove{Knight: choice.Knights.Knight, Movement: choice.Knights.Movement}
	case agent.Belkan:
		for _, run := range s.sheet.Changes() {
			s.drawn = append(s.drawn, sheetRun{Row: run.Start.Row, Column: run.Start.Column, Letters: run.Letters})
		}
		plan := belkan.Route(choice.Plan)
		reply.Belkan = &belkanMove{Action: choice.Belkan.String(), Sheet: s.drawn, Plan: plan[:min(len(plan), maxPlan)]}
	default:
		move, err := json.Marshal(choice.Move)
		if err != nil {
			return nil, fmt.Errorf("the move cannot be written as JSON: %w", err)
		}
		reply.Custom = &customMove{Move: move}
	}
	s.latest = &agentMessage{Action: reply}
	return s.latest, nil
}
