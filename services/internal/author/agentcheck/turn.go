package agentcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

const rejectionAdvice = `a line {"rejection":{"turn":…,"reason":…}} asks for another action for the same turn.
Keep the last observation, and answer a rejection as you did that.`

// playTurn asks the agent until the game accepts an action.
func (c *conversation) playTurn(ctx context.Context, turn uint32) error {
	s := c.situation
	c.observation = &agentv1.Observation{
		Turn:            turn,
		TimeLeftSeconds: cmp.Or(s.Clock.GetMoveSeconds(), s.Clock.GetBankSeconds()),
		BankLeftSeconds: s.Clock.GetBankSeconds(),
	}
	s.Game.Observe(c.observation)

	began := c.Now()
	question := &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Observation{Observation: c.observation}}
	action, err := c.askAction(ctx, question)
	c.turnTimes = append(c.turnTimes, c.Now().Sub(began))

	// Under a course's interface it is Palestra's code that handles a rejection.
	handlesRejections := !c.isController() && c.recipe.Adapter == nil
	if err == nil && turn == s.RejectedTurn && handlesRejections {
		action, err = c.askAction(ctx, c.rejection("this is only a test: send an action for this turn again"))
		if err == nil {
			c.report.Pass("rejection", "it answered a rejection with another action")
		}
	}
	for attempt := 1; ; attempt++ {
		if err == nil {
			err = s.Game.Apply(action)
		}
		if err == nil {
			c.conclusive = true
			return nil
		}
		refusal, refused := errors.AsType[*referee.Refusal](err)
		if !refused {
			return err
		}
		c.progress = answeredWrongly
		detail := fmt.Sprintf("on turn %d its action was rejected: %v", turn, refusal)
		// Only a controller may be written to try until it finds a legal move.
		mayRetry := c.isController() && attempt < referee.MaxBadMessages && c.Now().Sub(began) <= c.MoveTime
		if !mayRetry {
			return c.stop("actions", detail, c.refusalAdvice(action))
		}
		c.report.Warn("actions", detail, "print only legal moves: each further attempt runs on the same clock.")
		action, err = c.askAction(ctx, c.rejection(refusal.Reason))
	}
}

// rejection returns the message that rejects an action for the current turn.
func (c *conversation) rejection(reason string) *agentv1.RefereeMessage {
	return &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Rejection{Rejection: &agentv1.Rejection{
		Turn:            c.observation.GetTurn(),
		Reason:          reason,
		TimeLeftSeconds: c.observation.GetTimeLeftSeconds(),
	}}}
}

// refusalAdvice says how to fix a refused action, which is nil if it could not be read.
func (c *conversation) refusalAdvice(action *agentv1.Action) string {
	if !c.isController() && action.GetMove() != nil && firstLegalAction(c.observation) != nil {
		return "choose one of the observation's legal_moves."
	}
	return c.formatAdvice()
}

// formatAdvice shows how an action for the current turn is written.
func (c *conversation) formatAdvice() string {
	if c.isController() {
		return "print a legal move as " + recipe.ControllerOf(c.Host.Games()).ExampleReply + "."
	}
	return fmt.Sprintf(`answer in one line of JSON like {"action":{"turn":%d,%s}}, with the observation's turn.`,
		c.observation.GetTurn(), c.situation.exampleMove(c.observation))
}

// askAction returns an action for the current turn and game, or a *referee.Refusal.
func (c *conversation) askAction(ctx context.Context, question *agentv1.RefereeMessage) (*agentv1.Action, error) {
	turn := c.observation.GetTurn()
	afterRejection := question.GetRejection() != nil && !c.isController()
	answer, err := c.ask(ctx, question, c.MoveTime)
	if failure, ok := errors.AsType[*referee.Failure](err); ok {
		c.progress = crashedInPlay
		if afterRejection {
			return nil, c.stop("rejection", "after a rejection, "+failure.Cause, rejectionAdvice)
		}
		return nil, c.stop("actions", fmt.Sprintf("on turn %d, %s", turn, failure.Cause),
			"fix the error; `palestra play --trace` shows what it is sent.")
	}
	action := answer.GetAction()
	switch {
	case errors.Is(err, errSilence):
		return nil, c.stopSilent(ctx, afterRejection)
	case err != nil:
		return nil, err
	case action == nil:
		return nil, referee.Refuse("the message is not an action")
	case action.GetTurn() == 0:
		return nil, referee.Refuse("it has no turn")
	case action.GetTurn() != turn:
		return nil, referee.Refuse("it is for turn %d", action.GetTurn())
	}
	move := setField(action, "move")
	if move != nil && move.Name() != setField(c.observation, "view").Name() {
		c.progress = answeredForAnotherGame
		return nil, c.stop("actions", fmt.Sprintf("it answered with a move for %s", move.Name()), c.formatAdvice())
	}
	return action, nil
}

// stopSilent finds the likely reason why no action came, and stops the check with it.
func (c *conversation) stopSilent(ctx context.Context, afterRejection bool) error {
	c.progress = crashedInPlay
	if _, answered := c.runWithClosedInput(ctx, c.sent, c.answers+1, c.MoveTime); answered {
		c.conclusive = true
		return c.stopUnflushed("actions", "action")
	}
	if afterRejection {
		return c.stop("rejection", fmt.Sprintf("it did not answer a rejection within %v", c.MoveTime), rejectionAdvice)
	}
	fix := "look for an endless loop, and stop thinking before the time is up."
	if c.recipe.Protocol == recipe.Stdio {
		fix += "\nThen " + c.formatAdvice() + " Flush it."
	}
	detail := fmt.Sprintf("on turn %d, no action came within %v", c.observation.GetTurn(), c.MoveTime)
	return c.stop("actions", detail, fix)
}
