package pace_test

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

func TestAWholeGameFitsTheClockAndUsesMostOfIt(t *testing.T) {
	const quick = 1500 * time.Microsecond
	for name, c := range map[string]struct {
		clock    agent.Clock
		atLeast  time.Duration
		overhead time.Duration // of every move, beyond its thinking
	}{
		"the course's":         {agent.Clock{Move: 5 * time.Second}, 470 * time.Second, quick},
		"a short move":         {agent.Clock{Move: 10 * time.Millisecond}, 500 * time.Millisecond, quick},
		"no time to think":     {agent.Clock{Move: 2 * time.Millisecond}, 0, quick},
		"a bank":               {agent.Clock{Bank: time.Minute}, 58 * time.Second, quick},
		"a small bank":         {agent.Clock{Bank: 200 * time.Millisecond}, 0, quick},
		"a large increment":    {agent.Clock{Bank: 100 * time.Millisecond, Increment: time.Second}, 95 * time.Second, quick},
		"a bank with a limit":  {agent.Clock{Bank: time.Hour, Move: time.Second}, 79 * time.Second, quick},
		"a limit with a bank":  {agent.Clock{Bank: 10 * time.Second, Move: 5 * time.Second}, 9 * time.Second, quick},
		"the longest of times": {agent.Clock{Bank: 168 * time.Hour, Increment: 168 * time.Hour}, 168 * time.Hour, quick},
		// It learns of a delay from the first move.
		"a slow way to the referee": {agent.Clock{Move: 100 * time.Millisecond}, 3 * time.Second, 40 * time.Millisecond},
		"a slow way and a bank":     {agent.Clock{Bank: 5 * time.Second}, 500 * time.Millisecond, 40 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			pacer, bank := pace.New(agent.Start{Clock: c.clock}), c.clock.Bank
			var thought, used time.Duration
			for ply := 0; ply < knights.PlyLimit; ply += 2 {
				position, err := knights.NewPosition([64]knights.ID{100, 200}, ply)
				if err != nil {
					t.Fatal(err)
				}
				obs := &agent.Observation{Knights: &position, TimeLeft: c.clock.Move, TimeUsed: used}
				if c.clock.Bank > 0 {
					obs.BankLeft = bank
					if c.clock.Move == 0 || bank < c.clock.Move {
						obs.TimeLeft = bank
					}
				}
				budget := pacer.Budget(obs)
				if budget < 0 || budget+c.overhead > obs.TimeLeft && (ply > 0 || c.overhead == quick) {
					t.Fatalf("ply %d: it thinks for %v of %v", ply, budget, obs.TimeLeft)
				}
				bank += c.clock.Increment - budget - c.overhead
				thought, used = thought+budget, used+budget+c.overhead
			}
			if thought < c.atLeast {
				t.Errorf("it thought for only %v", thought)
			}
		})
	}
}
