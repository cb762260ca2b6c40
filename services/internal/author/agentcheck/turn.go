package agentcheck

import (
	"context"
	"errors"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// playTurn asks until the game accepts an action.
func (t *talk) playTurn(ctx context.Context, s situation, turn uint32) error {
	timeLeft := max(s.clock.GetMoveSeconds(), s.clock.GetBankSeconds())
	observation := &agentv1.Observation{Turn: turn, TimeLeftSeconds: timeLeft, BankLeftSeconds: s.clock.GetBankSeconds()}
	s.game.Observe(observation)
	reject := func(reason string) *agentv1.RefereeMessage {
		rejection := &agentv1.Rejection{Turn: turn, Reason: reason, TimeLeftSeconds: timeLeft}
		return &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Rejection{Rejection: rejection}}
	}

	began := t.Now()
	action, err := t.askAction(ctx, s, turn, &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Observation{Observation: observation}})
	t.times = append(t.times, t.Now().Sub(began))
	// Our own side of the courses' interfaces needs no test.
	if err == nil && turn == s.rejected && t.protocol != recipe.Controller && t.protocol != recipe.Jugador {
		if action, err = t.askAction(ctx, s, turn, reject("this is only a test: send an action for this turn again")); err == nil {
			t.report.add(Finding{"rejection", Passed, "it answered a rejection with another action", ""})
		}
	}
	for attempt := 1; ; attempt++ {
		if err == nil {
			err = s.game.Apply(action)
		}
		refusal, refused := errors.AsType[*referee.Refusal](err)
		if !refused {
			t.plays = t.plays || err == nil
			return err
		}
		t.progress = answeredWrongly
		detail, fix := fmt.Sprintf("on turn %d its action was rejected: %v", turn, refusal), t.formAdvice(s, turn)
		if t.protocol != recipe.Controller && action.GetKnights() != nil {
			fix = "choose one of the observation's legal_moves."
		}
		// Only a controller is written to try until it hits on a legal move.
		if attempt == referee.MaxBadMessages || t.protocol != recipe.Controller || t.Now().Sub(began) > t.MoveTime {
			return t.fail(Finding{"actions", Failed, detail, fix})
		}
		t.report.add(Finding{"actions", Warning, detail, "print only legal moves: each further attempt runs on the same clock."})
		action, err = t.askAction(ctx, s, turn, reject(refusal.Reason))
	}
}

func (t *talk) formAdvice(s situation, turn uint32) string {
	if t.protocol == recipe.Controller {
		return `print a legal move as {"knight_id": 200, "knight_movement": 3}.`
	}
	return fmt.Sprintf(`answer in one line of JSON like {"action":{"turn":%d,%s}}, with the observation's turn.`, turn, s.example)
}

// askAction returns an action for this turn and game, or a *referee.Refusal.
func (t *talk) askAction(ctx context.Context, s situation, turn uint32, question *agentv1.RefereeMessage) (*agentv1.Action, error) {
	answer, err := t.ask(ctx, question, t.MoveTime)
	if failure, ok := errors.AsType[*referee.Failure](err); ok {
		t.progress = crashedInPlay
		if question.GetRejection() != nil && t.protocol != recipe.Controller {
			return nil, t.fail(Finding{"rejection", Failed, "after a rejection, " + failure.Cause, rejectionAdvice})
		}
		return nil, t.fail(Finding{"actions", Failed, fmt.Sprintf("on turn %d, %s", turn, failure.Cause), "mend the error; `palestra play --trace` shows what it is sent."})
	}
	if errors.Is(err, errSilence) {
		return nil, t.fail(t.explainSilence(ctx, s, turn, question))
	}
	action := answer.GetAction()
	switch {
	case err != nil:
		return nil, err
	case action == nil:
		return nil, referee.Refuse("the message is not an action")
	case action.GetTurn() == 0:
		return nil, referee.Refuse("it has no turn")
	case action.GetTurn() != turn:
		return nil, referee.Refuse("it is for turn %d", action.GetTurn())
	}
	move := action.ProtoReflect().WhichOneof(action.ProtoReflect().Descriptor().Oneofs().ByName("move"))
	if move != nil && string(move.Name()) != s.game.Name() {
		t.progress = answeredForAnotherGame
		return nil, t.fail(Finding{"actions", Failed, fmt.Sprintf("it answered with a move for %s", move.Name()), t.formAdvice(s, turn)})
	}
	return action, nil
}

const rejectionAdvice = `a line {"rejection":{"turn":…,"reason":…}} asks for another action for the same turn.
Keep the last observation, and answer a rejection as you did that.`

func (t *talk) explainSilence(ctx context.Context, s situation, turn uint32, question *agentv1.RefereeMessage) Finding {
	t.progress = crashedInPlay
	if _, answered := t.hurried(ctx, t.said, t.answers+1, t.MoveTime); answered {
		t.plays = true
		return unflushed("actions", "action")
	}
	if question.GetRejection() != nil && t.protocol != recipe.Controller {
		return Finding{"rejection", Failed, fmt.Sprintf("it did not answer a rejection within %v", t.MoveTime), rejectionAdvice}
	}
	fix := "look for an endless loop, and stop thinking before the time is up."
	if t.protocol == recipe.Stdio {
		fix += "\nThen " + t.formAdvice(s, turn) + " Flush it."
	}
	return Finding{"actions", Failed, fmt.Sprintf("on turn %d, no action came within %v", turn, t.MoveTime), fix}
}
