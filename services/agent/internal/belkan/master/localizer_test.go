package master

import (
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
)

// walker takes bearings over a map, by a script.
type walker struct {
	localizer
	terrain *world.Map
	at      belkan.Pose
}

// live begins a life on a cell and follows a route of f, l and r.
func (w *walker) live(start belkan.Cell, moves string) {
	w.at = belkan.Pose{Cell: start}
	w.look(belkan.Observation{Reset: len(w.chart().Seen()) > 0})
	w.walk(moves)
}

func (w *walker) walk(moves string) {
	for _, move := range moves {
		var seen belkan.Observation
		switch move {
		case 'l':
			w.body.Do(belkan.Left)
			w.at.Heading = w.at.Heading.Left()
		case 'r':
			w.body.Do(belkan.Right)
			w.at.Heading = w.at.Heading.Right()
		default:
			w.body.Do(belkan.Forward)
			w.at.Cell = w.at.Ahead()
			seen.HasGPS, seen.GPS = w.terrain.At(w.at.Cell) == belkan.GPS, w.at.Cell
		}
		w.look(seen)
	}
}

func (w *walker) look(seen belkan.Observation) {
	for i, cell := range w.at.Cone() {
		seen.Terrain[i] = w.terrain.At(cell)
	}
	w.update(&seen)
}

// wrongCells counts the mistakes on the sheet.
func (w *walker) wrongCells() (n int) {
	for i := range 100 * 100 {
		cell := belkan.Cell{Row: i / 100, Column: i % 100}
		if t := w.sheet.At(cell); t != belkan.Unknown && t != w.terrain.At(cell) {
			n++
		}
	}
	return n
}

// twinIslands has two islands, so far apart that each looks like the whole world.
// They differ only in their northern rows.
func twinIslands(t *testing.T) *walker {
	t.Helper()
	sea := []string{strings.Repeat("P", 20)}
	terrain, err := world.NewMap(slices.Concat(sea, sea, sea, []string{
		"PPPTKTPPPPPPPPSKSPPP",
		"PPPTTTPPPPPPPPTTTPPP",
		"PPPTTTPPPPPPPPTTTPPP",
		"PPPTTTPPPPPPPPTTTPPP",
		"PPPTTTPPPPPPPPTTTPPP",
		"PPPBTAPPPPPPPPBTAPPP",
		"PPPTTTPPPPPPPPTTTPPP",
	}, sea, sea, sea))
	if err != nil {
		t.Fatal(err)
	}
	return &walker{localizer: newLocalizer(belkan.NewSheet(100, 100)), terrain: terrain}
}

// chooseLoadout sees all of an island and its rim, from its southern end.
const chooseLoadout = "llllfffllllfffllll"

func TestWhatWasSeenBeforeTheFirstGPSPointIsDrawnAfterIt(t *testing.T) {
	w := twinIslands(t)
	forest := belkan.Cell{Row: 8, Column: 3}
	w.live(belkan.Cell{Row: 9, Column: 4}, "fffff")
	if w.located() || w.sheet.At(forest) != belkan.Unknown {
		t.Fatal("it draws while lost")
	}
	w.walk("f")
	if w.pose != w.at || w.sheet.At(forest) != belkan.Forest || w.wrongCells() > 0 {
		t.Errorf("it believes %v at %v, with %d wrong cells", w.pose, w.at, w.wrongCells())
	}
}

func TestPickingUpAGiftGivesThePlaceAway(t *testing.T) {
	w := twinIslands(t)
	w.live(belkan.Cell{Row: 9, Column: 4}, "r")
	other := belkan.Cell{Row: 5, Column: 15}
	w.body.Do(belkan.Idle)
	w.look(belkan.Observation{Gifts: []belkan.Cell{other, w.at.Ahead()}})
	w.body.Do(belkan.Pickup)
	w.look(belkan.Observation{Hand: belkan.Gift, Gifts: []belkan.Cell{other}})
	if !w.located() || w.pose != w.at {
		t.Errorf("it believes %v at %v", w.pose, w.at)
	}
}

func TestAFalseMatchIsTakenBack(t *testing.T) {
	w := twinIslands(t)
	w.live(belkan.Cell{Row: 9, Column: 4}, chooseLoadout)
	w.live(belkan.Cell{Row: 9, Column: 15}, "llll")
	if !w.located() || w.pose.Column != 4 {
		t.Fatalf("the twin island does not deceive it: it believes %v", w.pose)
	}
	if w.walk("fff"); w.located() {
		t.Fatalf("in sight of the stones it still believes %v", w.pose)
	}
	w.walk("fff")
	if w.pose != w.at || w.wrongCells() > 0 || w.sheet.At(belkan.Cell{Row: 8, Column: 3}) != belkan.Forest {
		t.Errorf("it believes %v at %v, with %d wrong cells", w.pose, w.at, w.wrongCells())
	}
}

func TestALifeThatEndedLostIsPlacedLater(t *testing.T) {
	w := twinIslands(t)
	w.live(belkan.Cell{Row: 9, Column: 4}, "llllfffllll")
	w.live(belkan.Cell{Row: 4, Column: 4}, "f")
	w.walk("llllllfffffllll") // a row short of where the first life began
	before := len(w.global.Seen())
	if w.mergeOrphans(); len(w.global.Seen()) <= before || len(w.orphans) > 0 {
		t.Errorf("%d cells became %d, with %d trails left over", before, len(w.global.Seen()), len(w.orphans))
	}
}
