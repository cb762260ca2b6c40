package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// maxStrayLines is how many lines that are no messages a game may print before one answer.
const maxStrayLines = 1000

// Process is a running game, as Lines needs it.
type Process struct {
	Stdin  io.Writer
	Stdout io.Reader
	// Log gets the lines that it prints by mistake.
	Log io.Writer
	// Kill ends it, and makes every read and write return. Any goroutine may call it.
	Kill func()
	// Explain says why its stdout has ended.
	Explain func() error
}

// Lines asks a game that speaks JSON lines. It is the Ask of a Link.
type Lines struct {
	process Process
	stdout  *jsonlines.Reader
	line    []byte // reused for each message to the game
}

// NewLines returns the means to ask a running game.
func NewLines(process Process) *Lines {
	return &Lines{process: process, stdout: jsonlines.NewReader(process.Stdout)}
}

// Ask implements Link. It kills a game that does not answer in time.
func (l *Lines) Ask(
	ctx context.Context,
	message *gamev1.RefereeMessage,
	limit time.Duration,
) (*gamev1.GameMessage, error) {
	if l.stdout.HasMessage() {
		return nil, errors.New("it sent two messages in answer to one")
	}
	var late atomic.Bool
	timer := time.AfterFunc(limit, func() {
		late.Store(true)
		l.process.Kill()
	})
	defer timer.Stop()
	defer context.AfterFunc(ctx, l.process.Kill)()

	l.line = jsonlines.Append(l.line[:0], message)
	_, _ = l.process.Stdin.Write(l.line) // if the game is gone, reading says why
	answer, stray, err := l.read()
	switch {
	case late.Load() && stray != nil:
		return nil, fmt.Errorf("%w; %w", lateError(limit), stray)
	case late.Load():
		return nil, fmt.Errorf("%w: does it end each message with a newline, and flush stdout?", lateError(limit))
	case errors.Is(err, io.EOF) && stray != nil:
		return nil, fmt.Errorf("%w; before that, %w", l.process.Explain(), stray)
	case errors.Is(err, io.EOF):
		return nil, l.process.Explain()
	}
	return answer, err
}

// read returns the next message, or io.EOF. Text that is no message goes to the log, and stray
// describes the last such line.
func (l *Lines) read() (message *gamev1.GameMessage, stray, err error) {
	for range maxStrayLines {
		line, err := l.stdout.ReadLine()
		if err != nil {
			return nil, stray, err
		}
		message, err := Decode(line)
		switch {
		case errors.Is(err, jsonlines.ErrText):
			fmt.Fprintf(l.process.Log, "%s\n", line)
			stray = err
		case message != nil || err != nil:
			return message, stray, err
		}
	}
	return nil, stray, fmt.Errorf("it printed %d lines and no answer: %w", maxStrayLines, jsonlines.ErrText)
}

// Decode reads one line of a game, and returns nil for a blank one. An error says what is wrong
// in words for the game's author.
func Decode(line []byte) (*gamev1.GameMessage, error) {
	message := new(gamev1.GameMessage)
	if blank, err := jsonlines.DecodeInto(line, message); blank || err != nil {
		return nil, err
	}
	return message, nil
}
