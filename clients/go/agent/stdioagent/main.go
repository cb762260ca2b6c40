// Package stdioagent runs an agent as a program. It exchanges JSON lines with the referee that
// started it, or starts a referee itself. It needs only the standard library.
//
// Import it only from an agent's own program. When a referee started that, the
// import points os.Stdout at standard error, so that printing is safe.
package stdioagent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/internal/streams"
)

// Main plays, and then exits. Run directly, and not by a referee, it starts an
// untimed match of the definition's first game, and passes the program's arguments
// on to "palestra play". For a custom game, the first argument is the game's folder or name.
func Main(definition agent.Definition) {
	err := run(definition)
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		os.Exit(exit.ExitCode()) // the referee has said why
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(definition agent.Definition) error {
	switch {
	case streams.In != nil:
		defer reportPanic()
		return Play(context.Background(), streams.In, streams.Out, definition)
	case os.Getenv("PALESTRA_LISTEN") != "":
		return errors.New("this agent does not serve gRPC itself: pass its folder to `palestra agent serve`")
	default:
		return playDirectly(definition, os.Args[1:])
	}
}

// reportPanic ends the log with the panic's value, since the referee quotes the last line.
func reportPanic() {
	if value := recover(); value != nil {
		fmt.Fprintf(os.Stderr, "%sIt crashed with a panic: %v\n", debug.Stack(), value)
		os.Exit(2)
	}
}

// Play answers the referee's lines until it closes either stream. Matches may follow
// one another.
func Play(ctx context.Context, in io.Reader, out io.Writer, definition agent.Definition) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	requests := make(chan request)
	var readErr error
	go func() {
		defer close(requests)
		readErr = read(ctx, in, requests)
	}()

	s := session{definition: definition}
	encoder := json.NewEncoder(out)
	for r := range requests {
		answer, err := s.answer(r.match, &r.message)
		if err != nil {
			return err
		}
		if answer != nil && encoder.Encode(answer) != nil {
			return nil // a referee that has gone is an ending like any other
		}
	}
	return readErr
}

type request struct {
	match   context.Context // ends when the message's match does
	message refereeMessage
}

// read keeps reading while the agent thinks, so that the end of a match cancels its search.
func read(ctx context.Context, in io.Reader, requests chan<- request) error {
	decoder := json.NewDecoder(in)
	readMatch := func() error {
		match, end := context.WithCancel(ctx)
		defer end()
		for match.Err() == nil {
			r := request{match: match}
			if err := decoder.Decode(&r.message); err != nil {
				return fmt.Errorf("reading the referee's line: %w", err)
			}
			if r.message.End != nil {
				end()
			}
			select {
			case requests <- r:
			case <-ctx.Done():
			}
		}
		return ctx.Err()
	}
	for {
		if err := readMatch(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func playDirectly(definition agent.Definition, args []string) error {
	if len(definition.Games) == 0 {
		return errors.New("the definition lists no games")
	}
	game := definition.Games[0]
	onlyFlags := len(args) == 0 || strings.HasPrefix(args[0], "-")
	switch {
	case agent.IsCustom(game) && onlyFlags:
		return errors.New("give the game's folder or name as the first argument, and then any opponents")
	case agent.IsCustom(game):
		game, args = args[0], args[1:]
	case game == agent.Knights && onlyFlags:
		args = append([]string{"greedy"}, args...)
	}
	program := cmp.Or(os.Getenv("PALESTRA_BIN"), "palestra")
	referee := exec.Command(program, slices.Concat([]string{"play", game, "stdio"}, args, []string{"--no-clock"})...)
	referee.Stderr = os.Stderr
	out, err := referee.StdinPipe()
	if err != nil {
		return err
	}
	in, err := referee.StdoutPipe()
	if err != nil {
		return err
	}
	if referee.Start() != nil {
		return fmt.Errorf("cannot start %s: put palestra on the PATH, or its path in PALESTRA_BIN", program)
	}
	err = Play(context.Background(), in, out, definition)
	out.Close()
	return cmp.Or(err, referee.Wait())
}
