package route

import (
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// charted returns a chart on which all of some rows have been seen. A thing's
// letter stands on earth.
func charted(rows ...string) *chart.Chart {
	c := chart.NewAnchored(belkan.NewSheet(len(rows), len(rows[0])))
	whole := chart.Box{Bottom: len(rows), Right: len(rows[0])}
	for cell := range whole.Cells() {
		from := belkan.Pose{Cell: cell}
		var seen belkan.Observation
		for i, near := range from.Cone() {
			if !whole.Contains(near) {
				continue
			}
			if seen.Terrain[i] = belkan.Terrain(rows[near.Row][near.Column]); !seen.Terrain[i].Valid() {
				seen.Terrain[i], seen.Surface[i] = belkan.Earth, belkan.Thing(seen.Terrain[i])
			}
		}
		c.See(from, &seen)
	}
	return c
}

// player is the rules of moving, pushing and popping, written plainly.
type player struct {
	belkan.Pose
	hand     belkan.Thing
	backpack string
	opened   bool
}

// after returns the player after an action, and false if that is useless or fatal.
func (p player) after(c *chart.Chart, action belkan.Action) (player, bool) {
	ahead, opened, ok := c.At(p.Ahead()), p.opened, true
	p.opened = false
	switch action {
	case belkan.Left:
		p.Heading = p.Heading.Left()
	case belkan.Right:
		p.Heading = p.Heading.Right()
	case belkan.Forward:
		ok = c.Ground(p.Ahead()) != chart.Blocked && (ahead != belkan.Doorway || opened)
		p.Cell = p.Ahead()
	case belkan.Give:
		ok, p.opened = ahead == belkan.Doorway && p.hand == belkan.Key, true
	case belkan.Push:
		ok = p.hand != belkan.Nothing && len(p.backpack) < belkan.BackpackSize
		p.backpack, p.hand = p.backpack+string(p.hand), belkan.Nothing
	case belkan.Pop:
		if ok = p.hand == belkan.Nothing && p.backpack != ""; ok {
			p.hand, p.backpack = belkan.Thing(p.backpack[0]), p.backpack[1:]
		}
	}
	here := c.At(p.Cell)
	return p, ok && (!body.Wading(here) || p.hand == body.Tool(here))
}

func (p player) ready(c *chart.Chart, goal Goal) bool {
	return p.Ahead() == goal.Cell && p.hand == goal.Hand && !body.Wading(c.At(p.Cell))
}

// fewestActions searches breadth first through every state. It returns -1 if no
// state is ready for the goal.
func fewestActions(c *chart.Chart, from player, goal Goal) int {
	steps := map[player]int{from: 0}
	for queue := []player{from}; len(queue) > 0; queue = queue[1:] {
		if queue[0].ready(c, goal) {
			return steps[queue[0]]
		}
		for _, action := range []belkan.Action{belkan.Forward, belkan.Left, belkan.Right, belkan.Give, belkan.Push, belkan.Pop} {
			next, ok := queue[0].after(c, action)
			if _, known := steps[next]; ok && !known {
				steps[next] = steps[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return -1
}

func (p player) inventory() Inventory {
	return InventoryOf(&body.Body{Hand: p.hand, Backpack: []belkan.Thing(p.backpack)})
}

func TestRoutesAreAsShortAsABreadthFirstSearchOfEveryAction(t *testing.T) {
	const side = 9
	dice, found := agent.NewRand(1), map[bool]int{}
	var finder Finder
	for trial := range 400 {
		cells := make([]byte, side*side)
		for i := range cells {
			cells[i] = "TTTTTTTBBAAMD"[dice.IntN(13)]
		}
		order := dice.Perm(len(cells))
		cells[order[0]], cells[order[1]] = 'T', 'r'
		var rows []string
		for row := range slices.Chunk(cells, side) {
			rows = append(rows, string(row))
		}
		items := []byte("01234")
		dice.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		p := player{hand: belkan.Nothing, backpack: string(items[1 : 1+dice.IntN(5)])}
		if dice.IntN(2) == 0 {
			p.hand = belkan.Thing(items[0])
		}
		p.Cell = belkan.Cell{Row: order[0] / side, Column: order[0] % side}
		goal := Goal{
			belkan.Cell{Row: order[1] / side, Column: order[1] % side},
			belkan.Give,
			belkan.Thing("4_"[dice.IntN(2)]),
		}

		c := charted(rows...)
		want := fewestActions(c, p, goal)
		route, ok := finder.Find(c, p.Pose, p.inventory(), goal, nil)
		found[ok]++
		if len(route)-1 != want {
			t.Fatalf("trial %d: %v, want %d actions and a last, from %+v on %q", trial, route.Actions(), want, p, rows)
		}
		if !ok {
			continue
		}
		for _, action := range route.Actions()[:want] {
			if p, ok = p.after(c, action); !ok {
				t.Fatalf("trial %d: %s of %v fails", trial, action, route.Actions())
			}
		}
		if !p.ready(c, goal) {
			t.Fatalf("trial %d: %v ends with %+v", trial, route.Actions(), p)
		}
	}
	if found[true] < 50 || found[false] < 50 {
		t.Errorf("too few trials of one kind: %v", found)
	}
}

func spelled(r Route) string {
	var names []string
	for _, action := range r.Actions() {
		names = append(names, action.String())
	}
	return strings.Join(names, " ")
}

func TestARouteStopsToClearAnItemAndPaysTolls(t *testing.T) {
	var finder Finder
	p := player{Pose: belkan.Pose{Cell: belkan.Cell{Row: 3}}, hand: belkan.Key}
	route, _ := finder.Find(charted("T", "0", "T", "T"), p.Pose, p.inventory(), Goal{}, nil)
	if got, want := spelled(route), "forward push pickup"; got != want {
		t.Errorf("through an item: %s, want %s", got, want)
	}
	wolf := []Penalty{{belkan.Cell{Row: 1}, 10 * Step}}
	route, _ = finder.Find(charted("TT", "TT", "TM", "TM"), p.Pose, p.inventory(), Goal{}, wolf[:0])
	if got, want := spelled(route), "forward forward forward"; got != want {
		t.Errorf("with no toll: %s, want %s", got, want)
	}
	route, _ = finder.Find(charted("TT", "TT", "TT", "TM"), p.Pose, p.inventory(), Goal{}, wolf)
	if got, want := spelled(route), "forward right forward left forward forward left forward"; got != want {
		t.Errorf("past a toll: %s, want %s", got, want)
	}
}

func TestARouteHoldsOnlyWhileItIsSafe(t *testing.T) {
	var finder Finder
	p := player{Pose: belkan.Pose{Cell: belkan.Cell{Row: 2}}, hand: belkan.Shoes}
	route, _ := finder.Find(
		charted("4", "T", "T"),
		p.Pose,
		p.inventory(),
		Goal{Action: belkan.Pickup, Hand: belkan.Nothing},
		nil,
	)
	// It could walk into the forest, but would die there when it freed its hand.
	for middle, want := range map[string]bool{"S": true, "B": false, "A": false, "P": false, "D": false, "r": false, "0": false} {
		if got := route.Holds(charted("4", middle, "T"), p.Cell); got != want {
			t.Errorf("over %s, Holds is %v", middle, got)
		}
	}
}

func TestFloodNeedsTheRightToolsAndDryFooting(t *testing.T) {
	c := charted("TBTATDTBA4")
	for tools, want := range map[Tools]int{0: 1, Bikini: 1, Shoes: 3, Shoes | Bikini: 5, AllTools: 8} {
		var flood Flood
		flood.From(c, tools, belkan.Cell{})
		if len(flood.Reached()) != want || flood.Beside(belkan.Cell{Column: 9}) != Far {
			t.Errorf("tools %03b reach %d cells, want %d and not the gift", tools, len(flood.Reached()), want)
		}
	}
}
