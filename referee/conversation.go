package referee

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// The protocol's limits on what an agent sends in one turn.
const (
	MaxBadMessages = 100    // also before ready
	MaxOldReplies  = 10_000 // actions for earlier turns; the limit ends a flood even with no clock
)

const (
	maxNameBytes   = 100
	maxReasonBytes = 500
	maxCauseBytes  = 1000

	// endMessageTimeout is how long the end message may take to send.
	endMessageTimeout = 500 * time.Millisecond
)

// conversation is the referee's side of the protocol with one seat.
type conversation struct {
	seat     Seat
	spec     *matchv1.Seat
	clock    clock
	now      func() time.Duration
	watchdog *watchdog
	cpuWaits cpuWaits

	// began is when the current turn or the start-up began, and allowed is how long it may take.
	began, allowed time.Duration

	// question holds the observation. Reusing it on every turn avoids most of a long match's
	// allocations.
	question *agentv1.RefereeMessage

	turn       uint32
	rejections uint32
	ready      *agentv1.Ready
	failure    *Failure
	// lateInDoubt is set if the agent ran out of time, but might not have on an idle machine.
	lateInDoubt bool
}

// errExpired is why a conversation's context ends when its time has run out.
var errExpired = errors.New("the seat's time has run out")

// newConversation also returns a context that ends when the seat's time runs out, and a function
// that releases both.
func newConversation(
	ctx context.Context, seat Seat, spec *matchv1.Seat, now func() time.Duration,
) (*conversation, context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	c := &conversation{seat: seat, spec: spec, clock: newClock(spec.GetClock()), now: now, cpuWaits: newCPUWaits(seat)}
	c.question = &agentv1.RefereeMessage{
		Kind: &agentv1.RefereeMessage_Observation{Observation: new(agentv1.Observation)},
	}
	c.watchdog = newWatchdog(now, c.extension, func() { cancel(errExpired) })
	return c, ctx, func() {
		c.watchdog.stop()
		cancel(nil)
	}
}

// extension returns how much longer the agent has, once its waits for a core are taken off.
func (c *conversation) extension() time.Duration {
	c.cpuWaits.refresh()
	return c.cpuWaits.inTurn().Remaining(c.now()-c.began, c.allowed)
}

// stopClock returns the wall time since began, and whether the agent has run out of time.
func (c *conversation) stopClock() (elapsed time.Duration, late bool) {
	expired := c.watchdog.disarm()
	elapsed = c.now() - c.began
	if elapsed >= min(longTurn, c.allowed) {
		c.cpuWaits.refresh()
	} else {
		c.cpuWaits.useLastReading()
	}
	return elapsed, expired || c.cpuWaits.inTurn().Remaining(elapsed, c.allowed) <= 0
}

// handshake sends start and waits for ready.
func (c *conversation) handshake(ctx context.Context, start *agentv1.Start) error {
	c.began = c.now()
	c.allowed = c.clock.startupAllowance()
	c.watchdog.arm(c.began + c.allowed)
	err := c.seat.Send(ctx, &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Start{Start: start}})
	var problem error
	if err == nil {
		problem, err = c.awaitReady(ctx)
	}
	_, late := c.stopClock()
	c.lateInDoubt = late && c.cpuWaits.inTurn().InDoubt(c.allowed)
	c.cpuWaits.beginMatch()

	failure, failed := errors.AsType[*Failure](err)
	switch {
	case failed && failure.Status == StatusCrashed:
		return Fail(StatusNoStart, "before it was ready, %s", failure.Cause)
	case failed:
		return err
	case late:
		return Fail(StatusNoStart, "it did not say ready within the start-up time of %v%s",
			c.clock.startup, lastProblem(problem))
	case err != nil:
		return err
	}
	if remote, ok := c.seat.(RemoteSeat); ok && c.spec.GetClock().LagSeconds == nil {
		c.clock.lag = min(remote.RoundTrip(), maxMeasuredLag).Truncate(time.Microsecond)
	}
	return nil
}

// awaitReady skips messages until ready, and returns what was wrong with the last one as problem.
// It sends no rejections, because an agent answers a rejection with an action.
func (c *conversation) awaitReady(ctx context.Context) (problem, err error) {
	for range MaxBadMessages {
		message, err := c.seat.Receive(ctx)
		switch {
		case isRefusal(err):
			problem = err
		case err != nil:
			return problem, err
		case message.GetReady() == nil:
			problem = Refuse("the first message must be ready")
		default:
			c.ready = &agentv1.Ready{
				Name:    plain.Line(message.GetReady().GetName(), maxNameBytes),
				Version: plain.Line(message.GetReady().GetVersion(), maxNameBytes),
			}
			return nil, nil
		}
	}
	return problem, Fail(StatusNoStart, "it sent %d messages and none was ready%s",
		MaxBadMessages, lastProblem(problem))
}

// playTurn asks until the game accepts an action, and returns the action and the time charged.
func (c *conversation) playTurn(ctx context.Context, game Game) (*agentv1.Action, time.Duration, error) {
	c.turn++
	question, observation := c.question, c.question.GetObservation()
	observation.Turn = c.turn
	c.clock.setTimes(observation)
	game.Observe(observation)

	c.cpuWaits.beginTurn()
	c.began = c.now()
	c.allowed = c.clock.turnAllowance()
	var problem error
	for bad := 1; ; bad++ {
		c.watchdog.arm(c.began + c.allowed)
		action, err := c.ask(ctx, question)
		elapsed, late := c.stopClock()

		if late {
			c.lateInDoubt = c.timeoutInDoubt()
			if failure, ok := errors.AsType[*Failure](err); ok { // the seat knows why nothing came
				problem = errors.New(failure.Cause)
			}
			err = Fail(StatusTimeout, "%s%s", c.clock.overrun(), lastProblem(problem))
		} else if err == nil {
			err = game.Apply(action)
		}
		if !isRefusal(err) {
			return action, c.charge(elapsed), err
		}

		c.began = c.now() - elapsed // the time that the game took to refuse is not the agent's
		problem = err
		c.rejections++
		if bad == MaxBadMessages {
			return nil, c.charge(elapsed), Fail(StatusIllegal, "%d messages were rejected%s", bad, lastProblem(problem))
		}
		left := c.clock.timeLeft(elapsed - c.cpuWaits.inTurn().Excused(elapsed))
		question = &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Rejection{Rejection: &agentv1.Rejection{
			Turn: c.turn, Reason: plain.Line(problem.Error(), maxReasonBytes), TimeLeftSeconds: left.Seconds(),
		}}}
	}
}

// charge deducts a turn that took elapsed wall time from the clock, and returns its cost.
func (c *conversation) charge(elapsed time.Duration) time.Duration {
	own := c.cpuWaits.endTurn(elapsed, c.clock.timeLeft(0))
	return c.clock.charge(min(own, c.allowed))
}

// timeoutInDoubt reports whether a busy machine may have caused this timeout. For a bank it looks
// at the whole match, and for a move time only at this turn.
func (c *conversation) timeoutInDoubt() bool {
	if c.clock.limitedByBank() {
		return c.cpuWaits.inMatch().InDoubt(c.clock.used + c.allowed)
	}
	return c.cpuWaits.inTurn().InDoubt(c.allowed)
}

// ask sends a question and returns the next action that is meant for this turn.
func (c *conversation) ask(ctx context.Context, question *agentv1.RefereeMessage) (*agentv1.Action, error) {
	if err := c.seat.Send(ctx, question); err != nil {
		return nil, err
	}
	for range MaxOldReplies {
		message, err := c.seat.Receive(ctx)
		if err != nil {
			return nil, err
		}
		switch action := message.GetAction(); {
		case action == nil:
			return nil, Refuse("expected an action for turn %d", c.turn)
		case action.GetTurn() == 0:
			return nil, Refuse("the action has no turn: repeat the observation's, which is %d", c.turn)
		case action.GetTurn() > c.turn:
			return nil, Refuse("the action is for turn %d, but this is turn %d", action.GetTurn(), c.turn)
		case action.GetTurn() == c.turn:
			return action, nil
		}
	}
	return nil, Fail(StatusIllegal, "it sent %d actions for earlier turns", MaxOldReplies)
}

// storeFailure stores an agent's failure for the result and returns nil. It returns any other error.
func (c *conversation) storeFailure(err error) error {
	failure, ok := errors.AsType[*Failure](err)
	if !ok {
		return err
	}
	cause := failure.Cause
	if c.turn > 0 {
		cause = fmt.Sprintf("on turn %d, %s", c.turn, cause)
	}
	if c.lateInDoubt {
		cause += "; the machine was busy, so this may not be the agent's fault"
	}
	c.failure = &Failure{Status: failure.Status, Cause: plain.Line(cause, maxCauseBytes)}
	return nil
}

// report fills in what the game does not know of a seat's result.
func (c *conversation) report(result *matchv1.SeatResult) {
	result.Agent = c.spec.GetName()
	result.Status = StatusOK
	if c.failure != nil {
		result.Status = c.failure.Status
		result.Cause = c.failure.Cause
	}
	result.ThinkSeconds = c.clock.used.Seconds()
	result.LagSeconds = c.clock.lag.Seconds()
	result.Rejections = c.rejections
	result.Ready = c.ready
	result.Starved = c.lateInDoubt || c.cpuWaits.rushed(c.turn)
}

// sendEnd tells the agent how the match went, if it is still listening.
func (c *conversation) sendEnd(ctx context.Context, result *matchv1.Result, own *matchv1.SeatResult) {
	ctx, cancel := context.WithTimeout(ctx, endMessageTimeout)
	defer cancel()
	_ = c.seat.Send(ctx, &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_End{End: &agentv1.End{
		Ending: result.GetEnding(), Winner: result.GetWinner(),
		Outcome: own.GetOutcome(), Status: own.GetStatus(), Cause: own.GetCause(), Metrics: own.GetMetrics(),
	}}})
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[*Refusal](err)
	return ok
}

func lastProblem(problem error) string {
	if problem == nil {
		return ""
	}
	return "; the last problem was: " + problem.Error()
}
