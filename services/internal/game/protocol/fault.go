package protocol

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// logLines is how much of the end of a game's log an error shows.
const logLines = 20

// Fault is a game's own failure: a crash, a hang, a flood or nonsense. It is never an agent's,
// so the match has no result. Cause and Log may give away hidden state.
type Fault struct {
	Game string
	// Turn counts the turns of all seats from 1. It is 0 if the game failed before its first
	// state. Otherwise Seat and Move, as JSON, are what the game was given.
	Turn, Seat int
	Move       string
	// Cause says what the game did, as in "it exited with status 1".
	Cause string
	// Transient is set if a busy machine or the network may be the cause.
	Transient bool
	// Log is the head and the tail of what the game printed.
	Log string
}

// WouldRecur reports whether an error is a game's fault that another attempt would only repeat.
func WouldRecur(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && !fault.Transient
}

var errUnreachable = errors.New("its service cannot be reached")

var errLate = errors.New("it gave no answer")

func lateError(limit time.Duration) error { return fmt.Errorf("%w within %v", errLate, limit) }

// Summary is the error in one line, without the log.
func (f *Fault) Summary() string {
	if f.Turn == 0 {
		return fmt.Sprintf("the game %s could not begin: %s", f.Game, f.Cause)
	}
	return fmt.Sprintf(
		"the game %s failed on turn %d, at seat %d's move %s: %s",
		f.Game,
		f.Turn,
		f.Seat,
		f.Move,
		f.Cause,
	)
}

func (f *Fault) Error() string {
	log := strings.TrimSpace(f.Log)
	if log == "" {
		return f.Summary()
	}
	lines := strings.Split(log, "\n")
	lines = lines[max(0, len(lines)-logLines):]
	for i, line := range lines {
		lines[i] = plain.Lines(line, maxCauseBytes)
	}
	return f.Summary() + "\nThe game's log ends:\n  " + strings.Join(lines, "\n  ")
}

// JSON returns a view or a move as one short line, for a message.
func JSON(value *structpb.Value) string {
	return plain.Line(strings.TrimSpace(string(jsonlines.Append(nil, value))), MaxTextBytes)
}
