package master

import (
	"math"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

const (
	// A cell is barred for shortestBar steps, and twice as long each time after, up to
	// a limit that depends on what is there.
	shortestBar, longestWolfBar, longestVillagerBar = 20, 80, 2560
	// A bar of lastingBar steps or more is taken for a feature of the map.
	lastingBar = 160
)

// bars are the cells closed to routes because something would not get out of the way.
// A wolf wanders off in time, but a villager paces a narrow place for ever.
type bars struct {
	standing []sighting
	length   map[belkan.Cell]int // of each cell's latest bar
}

func (b *bars) add(ground *chart.Chart, cell belkan.Cell, step, longest int) {
	if b.length == nil {
		b.length = map[belkan.Cell]int{}
	}
	b.length[cell] = min(max(shortestBar, 2*b.length[cell]), longest)
	b.standing = append(b.standing, sighting{cell, step + b.length[cell]})
	ground.Bar(cell)
}

// lift opens the cells whose time is up.
func (b *bars) lift(ground *chart.Chart, step int) {
	b.standing = slices.DeleteFunc(b.standing, func(s sighting) bool {
		if s.until < step {
			ground.Unbar(s.Cell)
		}
		return s.until < step
	})
}

func (b *bars) liftAll(ground *chart.Chart) { b.lift(ground, math.MaxInt) }

// passing reports whether some bar may soon be gone.
func (b *bars) passing() bool {
	return slices.ContainsFunc(b.standing, func(s sighting) bool { return b.length[s.Cell] < lastingBar })
}

// within reports whether a barred cell lies within some distance of another.
func (b *bars) within(distance int, of belkan.Cell) bool {
	return slices.ContainsFunc(b.standing, func(s sighting) bool { return s.Distance(of) <= distance })
}
