package master_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/generate"
	"github.com/palestra-arena/palestra/games/belkanita/internal/testmap"
	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

func TestGeneratedCasesAreSolved(t *testing.T) {
	seeds := uint64(2)
	if testing.Short() {
		seeds = 1
	}
	for level := range rules.LastLevel + 1 {
		for seed := range seeds {
			m, c := generate.Case(seed, level)
			w := play(t, m, c)
			if err := shortfall(w); err != nil {
				t.Errorf("level %d, seed %d: %v", level, seed, err)
			}
			want, known := optimum.Of(m, c)
			if level == 1 {
				want, known = 100, true
			}
			if known && measure(w) != float64(want) {
				t.Errorf("level %d, seed %d: the measure is %g, want %d", level, seed, measure(w), want)
			}
		}
	}
}

// These maps have no border, and their cases may be tight or have no solution.
func TestNoCaseMakesAnAgentCollideFallOrDrawWrongly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 140 {
		m := testmap.Random(random, 3+random.IntN(5))
		c := testmap.RandomCase(random, m, i%(rules.LastLevel+1))
		c.Steps = 1 + random.IntN(200)
		c.Energy = 1 + random.IntN(600)
		c.ImpactLimit = 1 + random.IntN(500)
		if i%10 == 0 {
			c.Starts[random.IntN(2)].Column = m.Size() + random.IntN(3) // One of the course's cases does this.
		}
		w := play(t, m, c)
		if w.Impact >= c.ImpactLimit {
			t.Errorf("%s: the impact is %d", c, w.Impact)
		}
		for cell := range m.Cells() {
			if drawn := w.Agents[rules.Engineer].Sheet.At(cell); drawn != rules.Unknown && drawn != m.At(cell) {
				t.Fatalf("%s: %v is drawn as %c, on\n%s", c, cell, drawn, m)
			}
		}
	}
}

func TestOnLevel0TheAgentsLeaveTheRoadsOnlyIfTheyMust(t *testing.T) {
	c := testmap.Case(t, "-n 0 -i 0 0 2 -t 0 1 2")
	for letters, mustStray := range map[string]bool{"CCHHCUU MCCCCCC": false, "CCHHCUU MCHHCCC": true} {
		w := play(t, testmap.Parse(t, letters, "1111111 1111111"), c)
		strayed := w.Agents[rules.Engineer].Strayed || w.Agents[rules.Technician].Strayed
		if !w.OnPlants() || strayed != mustStray {
			t.Errorf("%s: on plants %t, strayed %t", letters, w.OnPlants(), strayed)
		}
	}
}

func TestOnLevel1OnlyABaseGivesEnergyThatIsSpent(t *testing.T) {
	// The technician is walled in behind the engineer, whose energy is for less than half the road.
	c := testmap.Case(t, "-n 1 -i 0 2 2 -t 0 0 6 -Energia 20")
	for start, wantAll := range map[string]bool{"CMCC": false, "CMCX": true} {
		letters := start + strings.Repeat("C", 40)
		w := play(t, testmap.Parse(t, letters, strings.Repeat("1", len(letters))), c)
		if roads := measure(w); (roads == 100) != wantAll || roads < 25 {
			t.Errorf("from %s, %g%% of the road is drawn", start, roads)
		}
	}
}

func TestOnLevel6TheAgentsRestForAPipeThatTheyCannotAfford(t *testing.T) {
	m := testmap.Parse(t, "CCCCCCU CCCCCCC XCCCCCX", "1111111 1111111 1111111")
	if err := shortfall(play(t, m, testmap.Case(t, "-n 6 -i 1 1 2 -t 1 5 6 -Energia 60"))); err != nil {
		t.Error(err)
	}
}
