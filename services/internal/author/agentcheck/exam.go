package agentcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// How far an agent got without one good action, which hints at the game that it is for.
const (
	crashedAtStart = iota
	answeredForAnotherGame
	crashedInPlay
	answeredWrongly
)

const (
	// exitTime is how long an agent may take to exit once its input has closed.
	exitTime = 3 * time.Second
	// flushTime, with a few times what a hurried start took, is the wait for ready.
	flushTime = 3 * time.Second
)

// errStop says that the report has a failure, past which there is no going on.
var errStop = errors.New("the check has failed")

// exam is the check of an agent in one game.
type exam struct {
	Config
	protocol recipe.Protocol
	report   Report

	plays    bool // there is no need to try another game
	progress int
	times    []time.Duration // of its actions
}

func (e *exam) run(ctx context.Context) error {
	all, err := situations(e.report.Game)
	for i := 0; err == nil && i < len(all); i++ {
		err = e.play(ctx, all[i])
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errStop):
		return nil
	case err == nil:
		e.judgeSpeed(all[0])
	}
	return err
}

func (e *exam) fail(f Finding) error {
	e.report.add(f)
	return errStop
}

func (e *exam) play(ctx context.Context, s situation) error {
	opened, err := e.Host.Open(ctx, e.Seat, 1)
	if err != nil {
		return err
	}
	defer func() {
		opened.Close()
		if reporter, ok := opened.(seat.Reporter); ok {
			var result matchv1.SeatResult
			reporter.Report(&result)
			e.report.Log += result.GetLog()
		}
	}()
	t := &talk{exam: e, seat: opened}
	if err := t.greet(ctx, s); err != nil {
		return err
	}
	// A slow agent is not held to every turn, so that the check stays short.
	for turn, began := 1, e.Now(); turn <= s.turns && (turn <= int(s.rejected) || e.Now().Sub(began) < e.MoveTime); turn++ {
		if more, err := s.advance(); err != nil {
			return err
		} else if !more {
			break
		}
		if err := t.playTurn(ctx, s, uint32(turn)); err != nil {
			return err
		}
	}
	e.report.add(Finding{"actions", Passed, "it answered with legal actions", ""})
	t.part(ctx, s)
	return nil
}

func (t *talk) greet(ctx context.Context, s situation) error {
	start := &agentv1.Start{
		MatchId: "check", Game: s.game.Name(), Seat: uint32(s.seat), Seats: uint32(s.game.Seats()),
		Seed: 1, Clock: s.clock, ProtocolRevision: referee.ProtocolRevision,
	}
	s.game.Brief(start)
	message := &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Start{Start: start}}

	// Knowing how soon it can answer spares a wait of the whole allowance.
	limit, answersHurried := t.StartTime, false
	if t.protocol == recipe.Stdio && !t.plays {
		var took time.Duration
		if took, answersHurried = t.hurried(ctx, []*agentv1.RefereeMessage{message}, 1, t.StartTime/3); answersHurried {
			limit = min(limit, 4*took+flushTime)
		}
	}
	began := t.Now()
	answer, err := t.ask(ctx, message, limit)
	took := t.Now().Sub(began).Round(time.Millisecond)

	const sayReady = `answer start with the line {"ready":{}}.`
	if failure, ok := errors.AsType[*referee.Failure](err); ok {
		return t.fail(Finding{"start", Failed, "before it was ready, " + failure.Cause, "make it run until its input closes, and " + sayReady})
	}
	if _, refused := errors.AsType[*referee.Refusal](err); refused || err == nil && answer.GetReady() == nil {
		t.plays = true
		return t.fail(Finding{"start", Failed, "its first message is not ready" + because(err), sayReady})
	}
	switch {
	case errors.Is(err, errSilence) && answersHurried:
		t.plays = true
		return t.fail(unflushed("start", "ready"))
	case errors.Is(err, errSilence):
		t.plays = true
		return t.fail(Finding{"start", Failed, fmt.Sprintf("it did not say ready within the start-up time of %v", limit),
			sayReady + " If it does, then flush it; and if it is slow to start, load less before it."})
	case err != nil:
		return err
	case took > t.StartTime/6:
		t.report.add(Finding{"start", Warning, fmt.Sprintf("it is slow to start: ready took %v of the %v allowed", took, t.StartTime),
			"load less before ready. Every match starts it anew, perhaps on a slower machine."})
	case t.protocol != recipe.Controller:
		t.report.add(Finding{"start", Passed, fmt.Sprintf("it was ready in %v", took), ""})
	}
	return nil
}

func because(err error) string {
	if err == nil {
		return ""
	}
	return ": " + err.Error()
}

// part ends the match, and sees whether the agent exits when its input closes.
func (t *talk) part(ctx context.Context, s situation) {
	result := s.game.Result(make([]bool, s.game.Seats()))
	own := result.GetSeats()[s.seat-1]
	ctx, cancel := context.WithTimeout(ctx, exitTime)
	defer cancel()
	_ = t.seat.Send(ctx, &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_End{End: &agentv1.End{
		Ending: result.GetEnding(), Winner: result.GetWinner(), Outcome: own.GetOutcome(), Status: referee.StatusOK, Metrics: own.GetMetrics(),
	}}})
	if !seat.HangUp(t.seat) {
		return
	}
	for ctx.Err() == nil {
		_, err := t.seat.Receive(ctx)
		failure, gone := errors.AsType[*referee.Failure](err)
		if !gone {
			continue
		}
		if strings.HasPrefix(failure.Cause, "it exited with status 0") {
			t.report.add(Finding{"end", Passed, "it exited when the match was over", ""})
		} else {
			t.report.add(Finding{"end", Warning, "after the match, " + failure.Cause, "expect a last message, end, and then the end of stdin."})
		}
		return
	}
	t.report.add(Finding{"end", Warning, "it kept running after its input had closed, and had to be killed", "exit when stdin ends."})
}

func (e *exam) judgeSpeed(s situation) {
	slices.Sort(e.times)
	usual := e.times[len(e.times)/2].Round(time.Microsecond)
	if allowed := seconds.Duration(s.pace); usual > allowed+allowed/20 {
		e.report.add(Finding{"speed", Warning, fmt.Sprintf("it usually took %v a turn, where its clock allows for %v", usual, allowed),
			"watch the time left (time_left_seconds, or a controller's time_less), and stop thinking before it runs out."})
		return
	}
	e.report.add(Finding{"speed", Passed, fmt.Sprintf("it usually took %v a turn", usual), ""})
}
