package agentcheck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

const (
	// exitTime is how long an agent may take to exit once its input has closed.
	exitTime = 3 * time.Second
	// flushTime is added to the wait for ready, once the agent's start-up time is known.
	flushTime = 3 * time.Second
)

const readyAdvice = `answer start with the line {"ready":{}}.`

// checkStart sends the start message, and checks that the agent says ready in time.
func (c *conversation) checkStart(ctx context.Context) error {
	s := c.situation
	start := &agentv1.Start{
		MatchId:          "check",
		Game:             s.Game.Name(),
		Seat:             uint32(s.Seat),
		Seats:            uint32(s.Game.Seats()),
		Seed:             1,
		Clock:            s.Clock,
		ProtocolRevision: referee.ProtocolRevision,
	}
	s.Game.Brief(start)
	message := &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Start{Start: start}}

	// If the agent is known to start quickly, there is no need to wait for the whole limit.
	limit := c.StartTime
	var answersOnExit bool
	if c.recipe.Protocol == recipe.Stdio && !c.conclusive {
		var took time.Duration
		took, answersOnExit = c.runWithClosedInput(ctx, []*agentv1.RefereeMessage{message}, 1, c.StartTime/3)
		if answersOnExit {
			limit = min(limit, 4*took+flushTime)
		}
	}
	began := c.Now()
	answer, err := c.ask(ctx, message, limit)
	took := c.Now().Sub(began).Round(time.Millisecond)

	if failure, ok := errors.AsType[*referee.Failure](err); ok {
		return c.stop("start", "before it was ready, "+failure.Cause,
			"make it run until its input closes, and "+readyAdvice)
	}
	_, refused := errors.AsType[*referee.Refusal](err)
	switch {
	case refused:
		c.conclusive = true
		return c.stop("start", "its first message is not ready: "+err.Error(), readyAdvice)
	case errors.Is(err, errSilence) && answersOnExit:
		c.conclusive = true
		return c.stopUnflushed("start", "ready")
	case errors.Is(err, errSilence):
		c.conclusive = true
		return c.stop("start", fmt.Sprintf("it did not say ready within the start-up time of %v", limit),
			readyAdvice+" If it does, then flush it; and if it is slow to start, load less before it.")
	case err != nil:
		return err
	case answer.GetReady() == nil:
		c.conclusive = true
		return c.stop("start", "its first message is not ready", readyAdvice)
	case took > c.StartTime/6:
		c.report.Warn("start", fmt.Sprintf("it is slow to start: ready took %v of the %v allowed", took, c.StartTime),
			"load less before ready. Every match starts it anew, perhaps on a slower machine.")
	case !c.isController():
		c.report.Pass("start", fmt.Sprintf("it was ready in %v", took))
	}
	return nil
}

// checkEnd ends the match, and checks that the agent exits when its input closes.
func (c *conversation) checkEnd(ctx context.Context) {
	s := c.situation
	result := s.Game.Result(make([]bool, s.Game.Seats()))
	own := result.GetSeats()[s.Seat-1]
	end := &agentv1.End{
		Ending:  result.GetEnding(),
		Winner:  result.GetWinner(),
		Outcome: own.GetOutcome(),
		Status:  referee.StatusOK,
		Metrics: own.GetMetrics(),
	}
	ctx, cancel := context.WithTimeout(ctx, exitTime)
	defer cancel()
	_ = c.seat.Send(ctx, &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_End{End: end}})
	if !seat.CloseInput(c.seat) {
		return
	}
	for ctx.Err() == nil {
		_, err := c.seat.Receive(ctx)
		failure, exited := errors.AsType[*referee.Failure](err)
		if !exited {
			continue
		}
		if strings.HasPrefix(failure.Cause, "it exited with status 0") {
			c.report.Pass("end", "it exited when the match was over")
		} else {
			c.report.Warn("end", "after the match, "+failure.Cause,
				"expect a last message, end, and then the end of stdin.")
		}
		return
	}
	c.report.Warn("end", "it kept running after its input had closed, and had to be killed", "exit when stdin ends.")
}
