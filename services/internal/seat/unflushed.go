package seat

import (
	"context"
	"time"
)

// This file finds out whether an agent that ran out of time had its answer in a buffer. Such an
// agent waits for the next message, and its answer comes out only when it exits.

const (
	// readWait is how long a sleeping agent gets to read a byte, and exitWait how long to exit.
	readWait = 500 * time.Millisecond
	exitWait = 5 * time.Second

	unflushedHint = "its answer came out only when it exited, so it was never flushed: " +
		"end each message with a newline, and flush stdout after it"
)

// awaitsInput reports whether the agent does nothing but wait for the next message. It is sent a
// space, which means nothing before a line of JSON, and must read that.
func (l *pipes) awaitsInput() bool {
	if unread, known := unreadBytes(l.stdin); !known || unread > 0 || !l.meter.Asleep() {
		return false
	}
	if _, err := l.stdin.WriteString(" "); err != nil {
		return false
	}
	const step = 10 * time.Millisecond
	for range readWait / step {
		if unread, _ := unreadBytes(l.stdin); unread == 0 {
			return true
		}
		time.Sleep(step)
	}
	return false
}

// noteTimeout is called when the agent has failed to answer in time.
func (s *processSeat) noteTimeout() {
	link, piped := s.link.(*pipes)
	// An agent that has written more since the timeout was only late.
	s.stalled = piped && link.awaitsInput() && !link.stdout.await(0)
}

// lookForUnflushed ends the input of an agent that stalled, and sets the hint if that makes it answer.
func (s *processSeat) lookForUnflushed() {
	s.link.closeSend()
	ctx, cancel := context.WithTimeout(context.Background(), exitWait)
	defer cancel()
	if answer, _ := s.linkSeat.Receive(ctx); answer != nil {
		s.hint = unflushedHint
	}
}
