package seat

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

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
	running       launch.Program
	stdin, stdout *os.File
	lines         *bufio.Scanner
	line          []byte
	release       sync.Once
}

func startPipes(p *program) (*pipes, error) {
	childStdin, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdin.Close()
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		stdin.Close()
		return nil, err
	}
	defer childStdout.Close()

	l := &pipes{program: p, stdin: stdin, stdout: stdout}
	job := p.jobWith("PALESTRA_STDIO=1")
	job.Stdin = childStdin
	job.Stdout = childStdout
	if l.running, err = p.start(job); err != nil {
		stdin.Close()
		stdout.Close()
		return nil, err
	}
	l.lines = jsonlines.NewScanner(l)
	go func() {
		<-l.running.Done()
		l.stdin.Close()
		l.limitNextRead()
	}()
	return l, nil
}

// limitNextRead sets a deadline, since a child process may keep a dead program's stdout open.
func (l *pipes) limitNextRead() { _ = l.stdout.SetReadDeadline(time.Now().Add(exitGrace)) }

func (l *pipes) Read(into []byte) (int, error) {
	if l.running.Await(0) {
		l.limitNextRead()
	}
	return l.stdout.Read(into)
}

func (l *pipes) send(message *agentv1.RefereeMessage) {
	l.line = jsonlines.Append(l.line[:0], message)
	_, _ = l.stdin.Write(l.line)
}

func (l *pipes) receive() (*agentv1.AgentMessage, error) {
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

// nextMessage reads a message. It has the errors of referee.Seat's Receive, and io.EOF.
// Stray text is
// rejected, but goes to the log too, where its author expects it.
func nextMessage(lines *bufio.Scanner, log io.Writer) (*agentv1.AgentMessage, error) {
	for lines.Scan() && !errors.Is(lines.Err(), bufio.ErrTooLong) {
		message, err := jsonlines.Decode(lines.Bytes())
		if errors.Is(err, jsonlines.ErrText) {
			fmt.Fprintf(log, "%s\n", lines.Bytes())
		}
		if err != nil {
			return nil, referee.Refuse("%v", err)
		}
		if message != nil {
			return message, nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		const format = "it wrote a line over the limit of %d MiB"
		return nil, referee.Fail(referee.StatusLimit, format, rpc.MaxMessageBytes>>20)
	}
	return nil, io.EOF
}
