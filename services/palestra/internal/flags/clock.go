package flags

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// Clock has the flags for time limits. Each takes one time for all agents, or one for each.
// The command sets ${move_time} and ${bank} to its game's defaults.
type Clock struct {
	MoveTime  []time.Duration `placeholder:"TIME" help:"The limit for a move; 0 for none. Default: ${move_time}."`
	Bank      []time.Duration `placeholder:"TIME" help:"The limit for all moves together; 0 for none. Default: ${bank}."`
	Increment []time.Duration `placeholder:"TIME" help:"Added to the bank after each move."`
	Margin    []time.Duration `placeholder:"TIME" help:"How far a limit may be overrun. Default: 50ms."`
	Lag       []time.Duration `placeholder:"TIME" help:"Time a move that is not charged. Default: a remote agent's round trip."`
	StartTime []time.Duration `placeholder:"TIME" help:"How long an agent may take to start. Default: 30s."`
	NoClock   bool            `help:"Tell agents the limits but do not enforce them, for debugging."`
}

// Seats returns a seat for each of the agents' specs, with its clock in a game.
func (f Clock) Seats(info game.Info, specs ...string) ([]*matchv1.Seat, error) {
	seats := make([]*matchv1.Seat, len(specs))
	for i, spec := range specs {
		clock := info.Clock()
		if err := f.apply(clock, i, len(specs)); err != nil {
			return nil, err
		}
		name, address := seat.SplitName(spec)
		clock.Untimed = f.NoClock || address == string(seat.Human)
		seats[i] = &matchv1.Seat{Name: name, Agent: local.Address(address), Clock: clock}
	}
	return seats, nil
}

// SeatsIn is Seats for a game that may have agents of its own. The name of one of those wins over
// a file of that name.
func (f Clock) SeatsIn(kind game.Kind, specs ...string) ([]*matchv1.Seat, error) {
	seats, err := f.Seats(kind.Info(), specs...)
	for i := range seats {
		if _, address := seat.SplitName(specs[i]); external.OwnAgent(game.DefinitionOf(kind), address) != nil {
			seats[i].Agent = address
		}
	}
	return seats, err
}

// apply sets the limits that the flags give for one of several agents, counted from 0.
func (f Clock) apply(clock *matchv1.Clock, agent, agents int) error {
	set := func(flag string, times []time.Duration, seconds *float64) error {
		switch len(times) {
		case 0:
		case 1:
			*seconds = times[0].Seconds()
		case agents:
			*seconds = times[agent].Seconds()
		default:
			return fmt.Errorf("--%s has %d times for %s", flag, len(times), english.Plural(agents, "agent", "agents"))
		}
		return nil
	}
	if len(f.Lag) > 0 {
		clock.LagSeconds = new(float64)
	}
	return cmp.Or(
		set("move-time", f.MoveTime, &clock.MoveSeconds),
		set("bank", f.Bank, &clock.BankSeconds),
		set("increment", f.Increment, &clock.IncrementSeconds),
		set("margin", f.Margin, &clock.MarginSeconds),
		set("lag", f.Lag, clock.LagSeconds),
		set("start-time", f.StartTime, &clock.StartupSeconds),
	)
}
