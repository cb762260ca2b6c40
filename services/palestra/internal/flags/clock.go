package flags

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// Clock each take one time for all agents, or one for each.
type Clock struct {
	MoveTime  []time.Duration `placeholder:"TIME" help:"The limit for a move; 0 for none. Default: 5s in knights."`
	Bank      []time.Duration `placeholder:"TIME" help:"The limit for all moves together; 0 for none. Default: 300s in Belkan."`
	Increment []time.Duration `placeholder:"TIME" help:"Added to the bank after each move."`
	Margin    []time.Duration `placeholder:"TIME" help:"How far a limit may be overrun. Default: 50ms."`
	Lag       []time.Duration `placeholder:"TIME" help:"Time a move that is not charged. Default: a remote agent's round trip."`
	StartTime []time.Duration `placeholder:"TIME" help:"How long an agent may take to start. Default: 30s."`
	NoClock   bool            `help:"Tell agents the limits but do not enforce them, for debugging."`
}

// Seats returns a seat for each of the agents' specs.
func (f Clock) Seats(gameName string, specs ...string) ([]*matchv1.Seat, error) {
	game, err := games.Named(gameName)
	if err != nil {
		return nil, err
	}
	seats := make([]*matchv1.Seat, len(specs))
	for i, spec := range specs {
		clock := game.Clock()
		if len(f.Lag) > 0 {
			clock.LagSeconds = proto.Float64(0)
		}
		for _, flag := range []struct {
			name  string
			times []time.Duration
			field *float64
		}{
			{"move-time", f.MoveTime, &clock.MoveSeconds}, {"bank", f.Bank, &clock.BankSeconds},
			{"increment", f.Increment, &clock.IncrementSeconds}, {"margin", f.Margin, &clock.MarginSeconds},
			{"lag", f.Lag, clock.LagSeconds}, {"start-time", f.StartTime, &clock.StartupSeconds},
		} {
			if len(flag.times) > len(specs) {
				return nil, fmt.Errorf("--%s has %d times for %s", flag.name, len(flag.times), english.Plural(len(specs), "agent", "agents"))
			}
			if len(flag.times) > 0 {
				*flag.field = flag.times[i%len(flag.times)].Seconds()
			}
		}
		name, address := seat.SplitName(spec)
		clock.Untimed = f.NoClock || address == string(seat.Human)
		seats[i] = &matchv1.Seat{Name: name, Agent: local.Address(address), Clock: clock}
	}
	return seats, nil
}
