package agentcheck

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/seat/jsonlines"
)

// maxStrayLines is how many lines of text the referee bears in one turn.
const maxStrayLines = 100

// errSilence says that no answer came in time.
var errSilence = errors.New("no answer")

// talk is a conversation with one run of the agent.
type talk struct {
	*exam
	seat referee.Seat
	said []*agentv1.RefereeMessage
	// answers counts the messages that the agent has sent.
	answers int
}

// ask sends a message and returns the answer. Stray text is noted, and passed over.
func (t *talk) ask(ctx context.Context, message *agentv1.RefereeMessage, limit time.Duration) (*agentv1.AgentMessage, error) {
	t.said = append(t.said, message)
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var answer *agentv1.AgentMessage
	err := t.seat.Send(timed, message)
	if err == nil {
		answer, err = t.listen(timed)
	}
	if _, failed := errors.AsType[*referee.Failure](err); err != nil && !failed && timed.Err() != nil && ctx.Err() == nil {
		return nil, errSilence
	}
	return answer, err
}

func (t *talk) listen(ctx context.Context) (answer *agentv1.AgentMessage, err error) {
	for range maxStrayLines {
		answer, err = t.seat.Receive(ctx)
		if err == nil {
			t.answers++
		}
		if !isStrayText(err) {
			return answer, err
		}
		t.report.add(Finding{"stdout", Failed, "it printed text on stdout: " + err.Error(),
			"print(..., file=sys.stderr) in Python, console.error in JavaScript, System.err in Java, std::cerr in C++, log.Print in Go."})
	}
	return nil, referee.Fail(referee.StatusIllegal, "it printed %d lines of text and no message", maxStrayLines)
}

func isStrayText(err error) bool {
	refusal, ok := errors.AsType[*referee.Refusal](err)
	return ok && strings.HasSuffix(refusal.Reason, jsonlines.ErrText.Error())
}

// hurried starts a second run of the agent, tells it everything at once, and closes its
// stdin, which makes a program exit and so flush its output. It reports how long the
// last of the answers took, if that many came. An answer that only comes in this way
// was written, but never flushed.
func (e *exam) hurried(ctx context.Context, messages []*agentv1.RefereeMessage, answers int, limit time.Duration) (time.Duration, bool) {
	twin, err := e.Host.Open(ctx, e.Seat, 1)
	if err != nil {
		return 0, false
	}
	defer twin.Close()
	if !seat.HangUp(twin) { // nothing is open yet, so this only asks
		return 0, false
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := e.Now()
	// Sending all before reading is safe for as few messages as fit in a pipe.
	const fitInPipe = 20
	if len(messages) > fitInPipe || slices.ContainsFunc(messages, func(m *agentv1.RefereeMessage) bool { return twin.Send(ctx, m) != nil }) {
		return 0, false
	}
	seat.HangUp(twin)
	for range answers + maxStrayLines {
		_, err := twin.Receive(ctx)
		if isStrayText(err) {
			continue
		}
		if _, refused := errors.AsType[*referee.Refusal](err); err != nil && !refused {
			break
		}
		if answers--; answers == 0 {
			return e.Now().Sub(began), true
		}
	}
	return 0, false
}

const flushAdvice = `end each message with a newline and flush it: print(line, flush=True) in Python, std::endl in C++,
fflush(stdout) in C, System.out.flush() in Java. Read one line at a time, never all of stdin.`

func unflushed(check, what string) Finding {
	return Finding{check, Failed, "its " + what + " came only once its input was closed, so its output is not flushed", flushAdvice}
}
