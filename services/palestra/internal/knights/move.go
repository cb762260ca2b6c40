// Package knights has the command that only the knight game has: `palestra move`.
package knights

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
	"github.com/palestra-arena/palestra/services/internal/game/knights/onemove"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// Move is `palestra move`.
type Move struct {
	State    string        `arg:"" placeholder:"FILE|JSON" help:"The state in the course's format, or a file that holds it."`
	Agent    string        `default:"mcts" placeholder:"SPEC" help:"The agent to ask. Default: ${default}."`
	MoveTime time.Duration `placeholder:"TIME" help:"How long it may think. Default: most of the state's time_less, or of 5s."`
	Ply      int           `help:"How many plies have been played, which a state does not say."`
	Seed     uint32        `default:"1" help:"The agent's random seed."`
	JSON     bool          `hidden:"" help:"The reply is always JSON."`
}

// Help returns the details and examples for --help.
func (Move) Help() string {
	return `The course's referee appends the state to a controller's command,
so "palestra move" is a controller as it stands.

Example:
  palestra move tablero.json --agent mcts:iterations=5000`
}

// Run prints the agent's move for the state.
func (m *Move) Run(ctx context.Context, c *console.Console) error {
	state, err := m.readState()
	if err != nil {
		return console.BadInput(err)
	}
	position, err := state.Position(m.Ply)
	if err != nil {
		return console.BadInput(err)
	}
	kind, err := c.Games.Named(knightsgame.Name)
	if err != nil {
		return err
	}
	clock := flags.Clock{MoveTime: []time.Duration{m.thinkingTime(state)}}
	seats, err := clock.Seats(kind.Info(), m.Agent)
	if err != nil {
		return console.BadInput(err)
	}
	config, err := local.SeatConfig(c)
	if err != nil {
		return err
	}
	config.InProcess = true // starting a service would be on the course's clock
	matchRunner, stop := local.NewRunner(config)
	defer stop()
	spec := game.Series{Kind: kind, Seed: m.Seed, UsualStart: true}.Spec(0, seats[0], seats[0])
	if err := matchRunner.Check(spec); err != nil {
		return console.BadInput(err)
	}
	move, err := onemove.Ask(ctx, matchRunner, spec.GetSeats()[position.ToMove()-1], position)
	if err != nil {
		return err
	}
	return c.Print(controller.Reply(move) + "\n")
}

func (m *Move) readState() (controller.State, error) {
	if strings.HasPrefix(strings.TrimLeft(m.State, "'[ \t\r\n"), "{") {
		return controller.ParseState(m.State)
	}
	text, err := textfile.Read(m.State, controller.MaxStateBytes)
	if err != nil {
		return controller.State{}, err
	}
	state, err := controller.ParseState(text)
	if err != nil {
		return state, fmt.Errorf("%s: %w", m.State, err)
	}
	return state, nil
}

// thinkingTime returns the agent's time for the move. It holds back the time that this
// program takes to start and to exit, which the course's referee counts too.
func (m *Move) thinkingTime(state controller.State) time.Duration {
	if m.MoveTime != 0 {
		return m.MoveTime
	}
	const (
		courseTime = 5 * time.Second
		reserve    = 200 * time.Millisecond
		least      = 5 * time.Millisecond
	)
	left := courseTime
	if state.TimeLess != 0 {
		left = seconds.Duration(min(state.TimeLess, time.Hour.Seconds()))
	}
	return max(least, left*9/10-reserve)
}
