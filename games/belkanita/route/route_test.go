package route_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/internal/testmap"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

func TestAQueueGivesTheLowestPriorityFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var queue route.Queue[int64]
	var held []int64
	for range 2000 {
		if len(held) == 0 || random.IntN(5) < 3 {
			priority := random.Int64N(100)
			queue.Push(-priority, priority)
			held = append(held, priority)
			continue
		}
		slices.Sort(held)
		lowest := queue.Lowest()
		if value, priority := queue.Pop(); lowest != held[0] || priority != held[0] || value != -held[0] {
			t.Fatalf("Pop gives %d, %d and Lowest gave %d, want priority %d", value, priority, lowest, held[0])
		}
		held = held[1:]
		if queue.Len() != len(held) {
			t.Fatalf("Len is %d, want %d", queue.Len(), len(held))
		}
	}
}

func TestTheSearchesForwardsAndBackwardsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	reached := 0
	for range 60 {
		m := testmap.Random(random, 7)
		price := route.Price{Step: random.IntN(3), Energy: 1}
		ground := route.Ground{Map: m, Price: price}
		start := route.NewTeam(m, testmap.RandomCase(random, m, 2)).Bodies[random.IntN(2)]
		forwards := ground.CellCosts(start)
		for cell := range m.Cells() {
			backwards := ground.DistancesTo(start.Role, route.AnyHeading(cell)...).From(start)
			if backwards != forwards(cell) {
				t.Fatalf("%+v to %v: %d backwards, %d forwards, on\n%s", start, cell, backwards, forwards(cell), m)
			}
			if backwards != route.Unreachable {
				reached++
			}
		}
	}
	if reached < 1000 {
		t.Errorf("only %d cells were reached, so the maps test little", reached)
	}
}

func TestATreesRoutesArriveAtTheirCostInTheRealWorld(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var tree route.Tree // It is used again on maps of other sizes.
	for i := range 20 {
		m := testmap.Random(random, 5+i%2)
		c := testmap.RandomCase(random, m, 5)
		team := route.NewTeam(m, c)
		role := rules.Role(random.IntN(2))
		ground := route.Ground{Map: m, Price: route.Price{Step: 2, Energy: 1}}
		before := 0
		for arrival := range tree.Grow(ground, team.Bodies[role], team.Bodies[role.Other()].Cell) {
			var script []route.Actions
			for _, action := range tree.Actions(arrival.Body) {
				var actions route.Actions
				actions[role] = action
				script = append(script, actions)
			}
			w := testmap.Play(t, m, c, script)
			energy := w.EnergyUsed(role)
			if w.Agents[role].Body != arrival.Body || energy != arrival.Energy || 2*w.Steps+energy != arrival.Cost {
				t.Fatalf("%s: the route to %+v ends at %+v for %d energy", c, arrival, w.Agents[role].Body, energy)
			}
			if arrival.Cost < before {
				t.Fatalf("%s: cost %d comes after %d", c, arrival.Cost, before)
			}
			before = arrival.Cost
		}
	}
}

func TestARouteKeepsOffUnknownCells(t *testing.T) {
	m := testmap.Parse(t, "CCC", "111")
	m.Set(rules.Cell{Column: 1}, rules.Unknown, 1)
	cost := route.Ground{Map: m, Price: route.Price{Step: 1}}.CellCosts(rules.Body{})
	if got := cost(rules.Cell{Column: 2}); got != route.Unreachable {
		t.Errorf("the cell beyond costs %d", got)
	}
}

func TestAgentsPassEachOtherOnlyWhereThereIsRoom(t *testing.T) {
	// The engineer and the technician want to swap ends.
	goals := [2][]rules.Pose{route.AnyHeading(rules.Cell{Column: 4}), route.AnyHeading(rules.Cell{})}
	c := testmap.Case(t, "-n 5 -i 0 0 2 -t 0 4 6")
	for layBy, want := range map[string]bool{"MMCMM": true, "MMMMM": false} {
		m := testmap.Parse(t, "CCCCC "+layBy, "11111 11111")
		script, ok := route.Ground{Map: m, Price: route.Price{Step: 1}}.Meet(route.NewTeam(m, c), goals)
		if ok != want {
			t.Fatalf("beside %s, Meet gives %t", layBy, ok)
		}
		if !ok {
			continue
		}
		for role, agent := range testmap.Play(t, m, c, script.Actions).Agents {
			foretold := agent.Body == script.End.Bodies[role] && agent.Energy == script.End.Energy[role]
			if !foretold || !slices.Contains(goals[role], agent.Pose) {
				t.Errorf("%+v has %d energy, and the script says %+v", agent.Body, agent.Energy, script.End)
			}
		}
	}
}

func TestToPlantsKeepsToTheRoadsAndSharesThePlantsOut(t *testing.T) {
	// Both agents are nearest to the plant in the north-west, and the grass is a short cut to the other.
	m := testmap.Parse(t, "UCCCC HHHHC HHHHC UCCCC", "11111 11111 11111 11111")
	c := testmap.Case(t, "-n 0 -i 0 2 6 -t 0 1 6")
	ground := route.Ground{Map: m, Price: route.Price{Step: 1}, RoadsOnly: true}
	script, ok := ground.ToPlants(route.NewTeam(m, c))
	if !ok {
		t.Fatal("there is no script")
	}
	w := testmap.Play(t, m, c, script.Actions)
	if !w.OnPlants() || w.Agents[rules.Engineer].Strayed || w.Agents[rules.Technician].Strayed {
		t.Errorf("the agents end as %+v", w.Agents)
	}
	m.Set(rules.Cell{Row: 3, Column: 1}, rules.Wall, 1)
	if _, ok := ground.ToPlants(route.NewTeam(m, c)); ok {
		t.Error("there is a script although the roads lead to one plant only")
	}
}
