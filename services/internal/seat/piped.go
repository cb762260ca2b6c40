package seat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

// pollInterval is how often a wait for a program's output looks for a reason to end.
const pollInterval = 20 * time.Millisecond

// openPiped returns the seat of a program that speaks JSON lines.
func openPiped(p *program) referee.Seat {
	s := &processSeat{program: p}
	s.connect = func(context.Context) (link, error) {
		pipes, err := startPipes(p)
		if err != nil {
			return nil, fmt.Errorf("start an agent: %w", err)
		}
		s.running = pipes.running
		return pipes, nil
	}
	return s
}

// pipes is a link over a program's stdin and stdout.
type pipes struct {
	*program
	running launch.Program
	stdin   *os.File
	stdout  *outputPipe
	lines   *jsonlines.Reader
	line    []byte
	release sync.Once
	// interrupted returns an error once the caller of receive no longer wants to wait.
	interrupted func() error
}

func startPipes(p *program) (*pipes, error) {
	childStdin, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdin.Close()
	stdout, childStdout, err := newOutputPipe()
	if err != nil {
		stdin.Close()
		return nil, err
	}
	defer childStdout.Close()

	l := &pipes{program: p, stdin: stdin, stdout: stdout, interrupted: context.Background().Err}
	job := p.jobWith("PALESTRA_STDIO=1")
	job.Stdin = childStdin
	job.Stdout = childStdout
	if l.running, err = p.start(job); err != nil {
		stdin.Close()
		stdout.Close()
		return nil, err
	}
	l.lines = jsonlines.NewReader(l)
	go func() {
		<-l.running.Done()
		l.stdin.Close()
	}()
	return l, nil
}

// Read reads the program's stdout. That has also ended if it stays quiet after the program's
// death, since a child process may keep it open.
func (l *pipes) Read(into []byte) (int, error) {
	for quiet := time.Duration(0); quiet < exitGrace; {
		if err := l.interrupted(); err != nil {
			return 0, err
		}
		if l.stdout.await(pollInterval) {
			count, err := l.stdout.Read(into)
			if err != nil {
				err = io.EOF
			}
			return count, err
		}
		if l.running.Await(0) {
			quiet += pollInterval
		}
	}
	return 0, io.EOF
}

func (l *pipes) send(message *agentv1.RefereeMessage) {
	l.line = jsonlines.Append(l.line[:0], message)
	_, _ = l.stdin.Write(l.line)
}

func (l *pipes) receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	l.interrupted = ctx.Err
	message, err := nextMessage(l.lines, l.output)
	switch {
	case !errors.Is(err, io.EOF):
		return message, err
	case l.running.Await(exitGrace):
		return nil, l.failure(l.running)
	}
	return nil, referee.Fail(referee.StatusCrashed, "it closed its stdout")
}

func (l *pipes) closeSend() { l.stdin.Close() }

func (l *pipes) abort() {
	l.release.Do(func() {
		l.running.Stop(0)
		l.stdin.Close()
		l.stdout.Close()
	})
}

// nextMessage reads a message. It has the errors of referee.Seat's Receive, and those of the
// reader's source. Stray text is rejected, but goes to the log too, where its author expects it.
func nextMessage(lines *jsonlines.Reader, log io.Writer) (*agentv1.AgentMessage, error) {
	for {
		line, err := lines.ReadLine()
		if errors.Is(err, jsonlines.ErrTooLong) {
			return nil, referee.Fail(referee.StatusLimit, "%v", err)
		}
		if err != nil {
			return nil, err
		}
		message, err := jsonlines.Decode(line)
		if errors.Is(err, jsonlines.ErrText) {
			fmt.Fprintf(log, "%s\n", line)
		}
		if err != nil {
			return nil, referee.Refuse("%v", err)
		}
		if message != nil {
			return message, nil
		}
	}
}
