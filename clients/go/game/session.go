package game

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime/debug"
)

// Session is the game's side of one conversation with a referee. Matches may follow one another.
// It is not safe for concurrent use.
type Session struct {
	definition Definition
	log        io.Writer
	match      match // nil before a begin, and after a failure
}

// NewSession starts a conversation. The stack trace of a panic goes to log.
func (d Definition) NewSession(log io.Writer) *Session {
	return &Session{definition: d, log: log}
}

// Answer takes one of the referee's messages and returns the game's, both as JSON with no newline.
// Whatever goes wrong, a panic included, is answered with a failure.
func (s *Session) Answer(message []byte) (answer []byte) {
	defer func() {
		if value := recover(); value != nil {
			fmt.Fprintf(s.log, "panic: %v\n\n%s", value, debug.Stack())
			answer = s.fail(fmt.Errorf("it crashed with a panic: %v", value))
		}
	}()
	reply, err := s.reply(message)
	if err != nil {
		return s.fail(err)
	}
	answer, err = json.Marshal(reply)
	if err != nil {
		return s.fail(fmt.Errorf("its view, moves or frame cannot be written as JSON: %w", err))
	}
	return answer
}

func (s *Session) reply(text []byte) (gameMessage, error) {
	var message refereeMessage
	if err := json.Unmarshal(text, &message); err != nil {
		return gameMessage{}, fmt.Errorf("reading the referee's message: %w", err)
	}
	var refused error
	switch begin := message.Begin; {
	case begin != nil:
		start := Start{
			Seats:   begin.Seats,
			Seed:    begin.Seed,
			Secret:  begin.Secret,
			History: begin.History,
			open:    begin.Open,
		}
		start.Rand = newRand(begin.Seed, begin.Secret)
		s.match, refused = s.definition.begin(start, begin.Settings)
	case message.Apply != nil && s.match != nil:
		refused = s.match.apply(message.Apply.Seat, message.Apply.Move)
	default:
		return gameMessage{}, fmt.Errorf("expected begin, but got %.60s", text)
	}
	if refused != nil {
		return gameMessage{Refusal: &refusal{Reason: refused.Error()}}, nil
	}
	next, err := s.match.state()
	if err == nil && message.Begin != nil {
		next.Reusable = true // a match that is cut short then costs no new process
	}
	return gameMessage{State: next}, err
}

func (s *Session) fail(cause error) []byte {
	s.match = nil
	answer, _ := json.Marshal(gameMessage{Failure: &failure{Cause: cause.Error()}}) // a string cannot fail
	return answer
}
