// Package stdiogame runs a game as a program that exchanges JSON lines with the referee that
// started it. It needs only the standard library.
//
// Import it only from a game's own program. When a referee started that, the import points
// os.Stdout at standard error, so that printing is safe.
package stdiogame

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/palestra-arena/palestra/clients/go/agent/stdioagent"
	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/clients/go/internal/streams"
)

// Main referees matches until the referee closes the input, and then exits. With the arguments
// "--agent NAME", it plays as one of the game's own agents instead.
func Main(definition game.Definition) {
	if err := run(definition, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(definition game.Definition, args []string) error {
	switch {
	case streams.In == nil:
		return errors.New("this program is a game, which a referee starts: try `palestra game check .`")
	case len(args) == 0:
		return answerLines(definition.NewSession(os.Stderr), streams.In, streams.Out)
	case len(args) == 2 && args[0] == "--agent":
		for _, own := range definition.Agents {
			if own.Name == args[1] {
				stdioagent.Main(own)
			}
		}
		return fmt.Errorf("this game has no agent called %.40q", args[1])
	default:
		return errors.New("a game takes no arguments but --agent NAME")
	}
}

func answerLines(session *game.Session, in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(in)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if _, err := out.Write(append(session.Answer(line), '\n')); err != nil {
			return err
		}
	}
}
