package world

import (
	"fmt"
	"testing"

	"github.com/palestra-arena/palestra/referee/belkan"
)

func TestEachDeathHasItsCause(t *testing.T) {
	// The player stands on the first letter of ground, and faces the second.
	for _, c := range []struct {
		ground         string
		hand, opponent belkan.Thing
		life           int
		action         belkan.Action
		want           Cause
	}{
		{"TP", 0, 0, 100, belkan.Forward, Fell},
		{"TA", belkan.Shoes, 0, 100, belkan.Forward, Drowned},
		{"TA", belkan.Bikini, 0, 100, belkan.Forward, ""},
		{"AT", belkan.Bikini, 0, 100, belkan.Push, DroppedBikini},
		{"BT", belkan.Shoes, 0, 100, belkan.Push, DroppedShoes},
		{"TT", 0, 0, 0, belkan.Idle, LifeRanOut},
		{"TT", 0, belkan.Wolf, 0, belkan.Idle, LifeRanOut},
		{"TT", 0, belkan.Wolf, 3, belkan.Idle, Bitten},
		{"TT", 0, belkan.Wolf, 4, belkan.Idle, ""},
		{"TT", 0, belkan.Wolf, 4, belkan.Forward, Bitten},
		{"TT", 0, belkan.Villager, 1, belkan.Forward, HitVillager},
	} {
		s := newScene(t, "PPPPPPPPPP", "PPPPPPPPPP", "PPPPPPPPPP", "PPP"+c.ground+"TTPPP", "PPPTTTTPPP",
			"PPPTTTTPPP", "PPPTTTTPPP", "PPPPPPPPPP", "PPPPPPPPPP", "PPPPPPPPPP")
		s.add(belkan.Player, 3, 3, belkan.East)
		if c.hand != 0 {
			s.hold(c.hand)
		}
		if c.opponent != 0 {
			s.add(c.opponent, 3, 4, belkan.West)
		}
		s.life = c.life
		s.nextSpot(6, 6)
		if err := s.Act(c.action); err != nil {
			t.Fatal(err)
		}
		expect(t, fmt.Sprintf("%+v", c), s.LastDeath(), c.want)
		expect(t, "its tally", s.DeathsByCause()[c.want], s.Deaths())
	}
}
