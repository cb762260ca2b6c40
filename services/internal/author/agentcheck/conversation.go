package agentcheck

import (
	"context"
	"errors"
	"strings"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// maxStrayLines is how many lines of text the referee allows in one turn.
const maxStrayLines = 100

// errSilence says that no answer came in time.
var errSilence = errors.New("no answer")

// conversation is one run of the agent, in one situation.
type conversation struct {
	*gameCheck
	situation Situation
	seat      referee.Seat

	observation *agentv1.Observation      // of the current turn
	sent        []*agentv1.RefereeMessage // all so far
	answers     int                       // the number of messages from the agent
}

// ask sends a message and returns the answer. It reports stray text, and skips it.
func (c *conversation) ask(
	ctx context.Context, message *agentv1.RefereeMessage, limit time.Duration,
) (*agentv1.AgentMessage, error) {
	c.sent = append(c.sent, message)
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var answer *agentv1.AgentMessage
	err := c.seat.Send(timed, message)
	if err == nil {
		answer, err = c.receive(timed)
	}
	_, failed := errors.AsType[*referee.Failure](err)
	timedOut := timed.Err() != nil && ctx.Err() == nil
	if err != nil && !failed && timedOut {
		return nil, errSilence
	}
	return answer, err
}

const stderrAdvice = "print(..., file=sys.stderr) in Python, console.error in JavaScript, " +
	"System.err in Java, std::cerr in C++, log.Print in Go."

func (c *conversation) receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	for range maxStrayLines {
		answer, err := c.seat.Receive(ctx)
		if err == nil {
			c.answers++
		}
		if !isStrayText(err) {
			return answer, err
		}
		c.report.Fail("stdout", "it printed text on stdout: "+err.Error(), stderrAdvice)
	}
	return nil, referee.Fail(referee.StatusIllegal, "it printed %d lines of text and no message", maxStrayLines)
}

func isStrayText(err error) bool {
	refusal, ok := errors.AsType[*referee.Refusal](err)
	return ok && strings.HasSuffix(refusal.Reason, jsonlines.ErrText.Error())
}

// runWithClosedInput starts a second copy of the agent, sends it all the messages at once,
// and closes its stdin. That makes a program exit, and so flush its output. It reports
// whether the wanted number of answers came, and how long they took.
//
// An answer that comes only in this way was written, but never flushed.
func (g *gameCheck) runWithClosedInput(
	ctx context.Context, messages []*agentv1.RefereeMessage, answers int, limit time.Duration,
) (time.Duration, bool) {
	// Sending before reading is safe only while the messages fit in a pipe.
	const maxMessages = 20
	if len(messages) > maxMessages {
		return 0, false
	}
	second, err := g.Host.OpenFor(ctx, g.Seat, 1, g.definition())
	if err != nil {
		return 0, false
	}
	defer second.Close()
	if !seat.CloseInput(second) { // It has not started, so this only asks whether it has a stdin.
		return 0, false
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := g.Now()
	for _, message := range messages {
		if second.Send(ctx, message) != nil {
			return 0, false
		}
	}
	seat.CloseInput(second)
	received := 0
	for range answers + maxStrayLines {
		_, err := second.Receive(ctx)
		if isStrayText(err) {
			continue
		}
		if _, refused := errors.AsType[*referee.Refusal](err); err != nil && !refused {
			break
		}
		received++
		if received == answers {
			return g.Now().Sub(began), true
		}
	}
	return 0, false
}

const flushAdvice = "end each message with a newline and flush it: " +
	"print(line, flush=True) in Python, std::endl in C++,\n" +
	"fflush(stdout) in C, System.out.flush() in Java. Read one line at a time, never all of stdin."

// stopUnflushed stops the check because a message of some kind was not flushed.
func (g *gameCheck) stopUnflushed(check, kind string) error {
	return g.stop(check, "its "+kind+" came only once its input was closed, so its output is not flushed", flushAdvice)
}
