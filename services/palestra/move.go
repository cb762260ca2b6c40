package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
	"github.com/palestra-arena/palestra/services/internal/game/knights/onemove"
	"github.com/palestra-arena/palestra/services/internal/games"
)

type moveCommand struct {
	State    string        `arg:"" placeholder:"FILE|JSON" help:"The state in the course's format, or a file that holds it."`
	Agent    string        `default:"mcts" placeholder:"SPEC" help:"The agent to ask. Default: ${default}."`
	MoveTime time.Duration `placeholder:"TIME" help:"How long it may think. Default: most of the state's time_less, or of 5s."`
	Ply      int           `help:"How many plies have been played, which a state does not say."`
	Seed     uint32        `default:"1" help:"The seed of the agent's dice."`
	JSON     bool          `hidden:"" help:"The reply is always JSON."`
}

func (moveCommand) Help() string {
	return `The course's referee appends the state to a controller's command, so "palestra move" is a controller as it stands.

Example:
  palestra move tablero.json --agent mcts:iterations=5000`
}

func (m *moveCommand) Run(ctx context.Context, c *console) error {
	state, err := m.readState()
	if err != nil {
		return badInput(err)
	}
	position, err := state.Position(m.Ply)
	if err != nil {
		return badInput(err)
	}
	seats, err := clockFlags{MoveTime: []time.Duration{m.thinkingTime(state)}}.seats(games.Knights, m.Agent)
	if err != nil {
		return badInput(err)
	}
	config, err := seatConfig(c)
	if err != nil {
		return err
	}
	config.InProcess = true // starting a service would be on the course's clock
	local, stop := newRunner(config)
	defer stop()
	spec := games.KnightsSpec(m.Seed, seats[0], seats[0])
	if err := local.Check(spec); err != nil {
		return badInput(err)
	}
	move, err := onemove.Ask(ctx, local, spec.GetSeats()[position.ToMove()-1], position)
	if err != nil {
		return err
	}
	return c.print(controller.Reply(move) + "\n")
}

func (m *moveCommand) readState() (controller.State, error) {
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

// thinkingTime keeps back what this program takes to start and to exit, which the
// course's referee counts too.
func (m *moveCommand) thinkingTime(state controller.State) time.Duration {
	if m.MoveTime != 0 {
		return m.MoveTime
	}
	const courseTime, reserve, least = 5 * time.Second, 200 * time.Millisecond, 5 * time.Millisecond
	left := courseTime
	if state.TimeLess != 0 {
		left = seconds.Duration(min(state.TimeLess, time.Hour.Seconds()))
	}
	return max(least, left*9/10-reserve)
}
