package optimum_test

import (
	"math/rand/v2"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/internal/testmap"
	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// The optima of the course's own cases are checked in package master's tests.

func TestOptimaThatCanBeCountedByEye(t *testing.T) {
	const none = 0
	for _, test := range []struct {
		name, letters, heights, line string
		want                         int
	}{
		{"two jumps", "CCCCC MMMMC", "11111 11111", "-n 2 -i 0 0 2 -t 1 4 0 -O 0 4", 2},
		{"energy for walking only", "CCCCC MMMMC", "11111 11111", "-n 2 -i 0 0 2 -t 1 4 0 -O 0 4 -Energia 4", 4},
		{"too little energy", "CCCCC MMMMC", "11111 11111", "-n 2 -i 0 0 2 -t 1 4 0 -O 0 4 -Energia 3", none},
		{"just enough steps", "CCCCC MMMMC", "11111 11111", "-n 2 -i 0 0 2 -t 1 4 0 -O 0 4 -Tiempo 3", 2},
		{"too few steps", "CCCCC MMMMC", "11111 11111", "-n 2 -i 0 0 2 -t 1 4 0 -O 0 4 -Tiempo 2", none},
		{"shoes for a cliff", "CDCC", "1131", "-n 2 -i 0 0 2 -t 0 3 0 -O 0 2", 2},
		{"a cliff without shoes", "CCCC", "1131", "-n 2 -i 0 0 2 -t 0 3 0 -O 0 2", none},
		{"a precipice is not jumped", "CPCC", "1111", "-n 2 -i 0 0 2 -t 0 3 0 -O 0 2", none},
		{"the technician steps aside first", "CCC MCM", "111 111", "-n 2 -i 0 0 2 -t 0 1 4 -O 0 2", 2},
		{"a start on the leak", "CC MC", "11 11", "-n 2 -i 0 0 2 -t 1 1 0 -O 0 0", 6},
		{"round the water", "CAC CCC", "111 111", "-n 3 -i 1 0 0 -t 0 0 2 -O 0 2", 5},
		{"uphill from grass", "HCC", "122", "-n 3 -i 0 2 0 -t 0 0 2 -O 0 1", 11},
		{"shoes for a forest", "DBCC", "1111", "-n 3 -i 0 3 0 -t 0 0 2 -O 0 2", 2},
		{"the engineer leaves the leak", "CCC", "111", "-n 3 -i 0 1 6 -t 0 0 2 -O 0 1", 1},
		{"the engineer cannot make way", "CC", "11", "-n 3 -i 0 1 6 -t 0 0 2 -O 0 1", none},
		{"a pipe across water", "CAU CCC", "111 111", "-n 4 -i 1 0 0 -t 1 1 0 -Ambiental 130", 3},
		{"a pipe round water", "CAU CCC", "111 111", "-n 4 -i 1 0 0 -t 1 1 0 -Ambiental 129", 5},
		{"no pipe within the limit", "CAU CCC", "111 111", "-n 4 -i 1 0 0 -t 1 1 0 -Ambiental 119", none},
		{"another level", "CCU", "111", "-n 5 -i 0 0 2 -t 0 1 6", none},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, ok := optimum.Of(testmap.Parse(t, test.letters, test.heights), testmap.Case(t, test.line))
			if ok != (test.want != none) || ok && got != test.want {
				t.Errorf("got %d, %t, want %d", got, ok, test.want)
			}
		})
	}
}

func TestToLeakWinsAndNoScriptIsBetter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	solved := 0
	const cases = 120
	for i := range cases {
		m := testmap.Random(random, 3)
		c := testmap.RandomCase(random, m, 2+i%2)
		want, solvable := exhaustive(m, c)
		got, ok := optimum.Of(m, c)
		if ok != solvable || ok && got != want {
			t.Fatalf("%s: got %d, %t, want %d, %t, on\n%s", c, got, ok, want, solvable, m)
		}
		if !ok {
			continue
		}
		solved++
		script, _ := optimum.ToLeak(m, c.Level, route.NewTeam(m, c), c.Goals[0])
		w := testmap.Play(t, m, c, script.Actions)
		measures := map[int]int{2: w.Steps, 3: w.EnergyUsed(rules.Technician)}
		if err := w.Shortfall(); err != nil || measures[c.Level] != want {
			t.Fatalf("%s: the script measures %d, want %d: %v, on\n%s", c, measures[c.Level], want, err, m)
		}
	}
	if solved < cases/2 || solved == cases {
		t.Errorf("%d of %d cases have a solution, so they do not test both answers", solved, cases)
	}
}

// exhaustive is Dijkstra's search over both agents, with no estimate and no pruning. It
// takes the steps and the energy to be plenty.
func exhaustive(m *rules.Map, c rules.Case) (best int, ok bool) {
	type state struct {
		bodies [2]rules.Body
		won    bool
	}
	ground := route.Ground{Map: m}
	motions := []rules.Action{rules.Idle, rules.Walk, rules.Jump, rules.TurnLeft, rules.TurnRight}
	leak := c.Goals[0]
	seen := map[state]bool{}
	var queue route.Queue[state]
	queue.Push(state{bodies: route.NewTeam(m, c).Bodies}, 0)
	for queue.Len() > 0 {
		from, cost := queue.Pop()
		if from.won {
			return int(cost), true
		}
		if seen[from] {
			continue
		}
		seen[from] = true
		for _, first := range motions {
			engineer, ok := ground.Try(from.bodies[0], first, from.bodies[1].Cell)
			if !ok || c.Level == 3 && first == rules.Jump && engineer.Cell == leak {
				continue
			}
			for _, second := range motions {
				technician, ok := ground.Try(from.bodies[1], second, engineer.Cell)
				to := state{bodies: [2]rules.Body{engineer, technician}}
				runner := c.Level - 2
				to.won = to.bodies[runner].Cell == leak && from.bodies[runner].Cell != leak
				price := 1
				if c.Level == 3 {
					price = m.Cost(from.bodies[1], second)
				}
				if ok && !seen[to] {
					queue.Push(to, cost+int64(price))
				}
			}
		}
	}
	return 0, false
}
