package pace_test

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/pace"
)

func TestAWholeGameFitsTheClockAndUsesMostOfIt(t *testing.T) {
	const overhead = 1500 * time.Microsecond // of every move, beyond its thinking
	for name, c := range map[string]struct {
		clock   agent.Clock
		atLeast time.Duration
	}{
		"the course's":         {agent.Clock{Move: 5 * time.Second}, 470 * time.Second},
		"a short move":         {agent.Clock{Move: 10 * time.Millisecond}, 600 * time.Millisecond},
		"no time to think":     {agent.Clock{Move: 2 * time.Millisecond}, 0},
		"a bank":               {agent.Clock{Bank: time.Minute}, 58 * time.Second},
		"a small bank":         {agent.Clock{Bank: 200 * time.Millisecond}, 0},
		"a large increment":    {agent.Clock{Bank: 100 * time.Millisecond, Increment: time.Second}, 95 * time.Second},
		"a bank with a limit":  {agent.Clock{Bank: time.Hour, Move: time.Second}, 85 * time.Second},
		"a limit with a bank":  {agent.Clock{Bank: 10 * time.Second, Move: 5 * time.Second}, 9 * time.Second},
		"the longest of times": {agent.Clock{Bank: 168 * time.Hour, Increment: 168 * time.Hour}, 168 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			bank, thought := c.clock.Bank, time.Duration(0)
			for ply := 0; ply < knights.PlyLimit; ply += 2 {
				position, err := knights.NewPosition([64]knights.ID{100, 200}, ply)
				if err != nil {
					t.Fatal(err)
				}
				obs := &agent.Observation{Knights: &position, TimeLeft: c.clock.Move}
				if c.clock.Bank > 0 {
					obs.BankLeft = bank
					if c.clock.Move == 0 || bank < c.clock.Move {
						obs.TimeLeft = bank
					}
				}
				budget := pace.Budget(c.clock, obs)
				if budget < 0 || budget+overhead > obs.TimeLeft {
					t.Fatalf("ply %d: it thinks for %v of %v", ply, budget, obs.TimeLeft)
				}
				bank += c.clock.Increment - budget - overhead
				thought += budget
			}
			if thought < c.atLeast {
				t.Errorf("it thought for only %v", thought)
			}
		})
	}
}
