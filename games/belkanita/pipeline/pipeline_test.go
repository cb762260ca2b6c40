package pipeline_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/internal/testmap"
	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

func TestNoPlanIsShorterThanShortest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	long := 0
	for range 300 {
		m := testmap.Random(random, 4)
		leak := testmap.RandomCase(random, m, 4).Goals[0]
		site := pipeline.Site{Map: m, Leak: leak, MaxImpact: 50 + random.IntN(350)}
		plan := site.Shortest()
		if want := fewestEntries(site, nil, site.Leak); len(plan) != want {
			t.Fatalf("%v has %d entries, want %d, for %+v", plan, len(plan), want, site)
		}
		if plan != nil && (plan.Validate(m, site.Leak, site.MaxImpact) != nil || plan.Buildable(m) != nil) {
			t.Fatalf("%v is not valid or cannot be built, for %+v", plan, site)
		}
		if len(plan) > 3 {
			long++
		}
	}
	if long < 10 {
		t.Errorf("only %d plans have more than 3 entries, so the maps test little", long)
	}
}

// fewestEntries tries every plan that goes on from a beginning through a cell, and lets the
// rules judge it. It returns 0 if none is good.
func fewestEntries(site pipeline.Site, beginning rules.Plan, cell rules.Cell) int {
	m := site.Map
	var lengths []int
	for op := -1; op <= 1; op++ {
		plan := append(slices.Clip(beginning), rules.Entry{Cell: cell, Op: op})
		if plan.Buildable(m) != nil || m.At(cell) == rules.Forest || plan.Impact(m) > site.MaxImpact {
			continue
		}
		last := len(beginning) - 1
		if last >= 0 && !rules.Flows(m.Height(plan[last].Cell)+plan[last].Op, m.Height(cell)+op) {
			continue
		}
		if plan.Validate(m, site.Leak, site.MaxImpact) == nil {
			return len(plan)
		}
		for heading := rules.North; heading <= rules.West; heading += 2 {
			if length := fewestEntries(site, plan, cell.Toward(heading)); length > 0 {
				lengths = append(lengths, length)
			}
		}
	}
	if lengths == nil {
		return 0
	}
	return slices.Min(lengths)
}

func TestAPipeDoesNotLoopBackToGetDownACliff(t *testing.T) {
	// The only way down goes round the square, and digs the middle cell on its second visit.
	m := testmap.Parse(t, "UAM ACC MCC", "250 244 044")
	site := pipeline.Site{Map: m, Leak: rules.Cell{Column: 1}, MaxImpact: 1000}
	var loop rules.Plan
	for _, e := range [][3]int{{0, 1}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1, -1}, {1, 0}, {0, 0}} {
		loop = append(loop, rules.Entry{Cell: rules.Cell{Row: e[0], Column: e[1]}, Op: e[2]})
	}
	if err := loop.Validate(m, site.Leak, site.MaxImpact); err != nil {
		t.Fatal(err)
	}
	if plan := site.Shortest(); plan != nil {
		t.Errorf("got %v", plan)
	}
}

func TestWhatLayPlansIsBuiltInTheRealWorld(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	planned, built := 0, 0
	for range 80 {
		m := testmap.Random(random, 6)
		c := testmap.RandomCase(random, m, 5)
		c.ImpactLimit = 100 + random.IntN(500)
		c.Energy = 100 + random.IntN(1000)
		site := pipeline.Site{Map: m, Leak: c.Goals[0], MaxImpact: c.ImpactLimit - 1}
		if site.Shortest() != nil {
			planned++
		}
		before := m.String()
		job, ok := site.Lay(route.NewTeam(m, c))
		if m.String() != before {
			t.Fatal("Lay has changed the map")
		}
		if !ok {
			continue
		}
		built++
		w := testmap.Play(t, m, c, job.Actions)
		if err := w.Shortfall(); err != nil {
			t.Fatalf("%s: %v, on\n%s", c, err, m)
		}
		energy := [2]int{w.Agents[rules.Engineer].Energy, w.Agents[rules.Technician].Energy}
		if w.Impact != job.Plan.Impact(m) || energy != job.End.Energy {
			t.Fatalf("%s: the impact is %d and the energy %v, but the job is %+v", c, w.Impact, energy, job)
		}
	}
	t.Logf("%d of %d pipes were built", built, planned)
	if built < 30 {
		t.Error("too few pipes were built")
	}
}

func TestALeakOnAPlantGetsOneInstall(t *testing.T) {
	m := testmap.Parse(t, "UC CC", "11 11")
	c := testmap.Case(t, "-n 5 -i 0 0 2 -t 0 1 6")
	job, _ := pipeline.Site{Map: m, MaxImpact: 30}.Lay(route.NewTeam(m, c))
	if w := testmap.Play(t, m, c, job.Actions); w.Shortfall() != nil || w.Steps != 1 {
		t.Errorf("after %d steps: %v", w.Steps, w.Shortfall())
	}
}

func TestOnlyAGuessLetsAPipeCrossUnknownCells(t *testing.T) {
	site := pipeline.Site{Map: testmap.Parse(t, "C?U", "303"), MaxImpact: 1000}
	gap := rules.Cell{Column: 1}
	if got := site.Prospects()(gap); got.FromLeak != route.Unreachable || got.Whole != route.Unreachable {
		t.Errorf("without a guess: %+v", got)
	}
	site.Guess = rules.Path
	if got, want := site.Prospects()(gap), (pipeline.Prospect{FromLeak: 40, Whole: 80}); got != want {
		t.Errorf("with a guess: %+v, want %+v", got, want)
	}
}
