package master

import (
	"math"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

const (
	// A cell is blocked for shortestBlock steps at first, and twice as long each time after that, up to a
	// limit that depends on what stands there.
	shortestBlock        = 20
	longestWolfBlock     = 80
	longestVillagerBlock = 2560
	// permanentBlock is the length from which a block is treated as a permanent part of the map.
	permanentBlock = 160
)

// blockedCells are the cells that are closed to routes because something did not get out of the way. A wolf
// wanders off in time, but a villager can walk up and down a narrow place for ever.
type blockedCells struct {
	active []sighting
	length map[belkan.Cell]int // of each cell's latest block
}

func (b *blockedCells) add(known *chart.Chart, cell belkan.Cell, step, longest int) {
	if b.length == nil {
		b.length = map[belkan.Cell]int{}
	}
	b.length[cell] = min(max(shortestBlock, 2*b.length[cell]), longest)
	b.active = append(b.active, sighting{Cell: cell, until: step + b.length[cell]})
	known.Block(cell)
}

// lift opens the cells whose time is up.
func (b *blockedCells) lift(known *chart.Chart, step int) {
	b.active = slices.DeleteFunc(b.active, func(s sighting) bool {
		if s.until < step {
			known.Unblock(s.Cell)
		}
		return s.until < step
	})
}

func (b *blockedCells) liftAll(known *chart.Chart) { b.lift(known, math.MaxInt) }

// anyTemporary reports whether some block may soon be gone.
func (b *blockedCells) anyTemporary() bool {
	return slices.ContainsFunc(b.active, func(s sighting) bool { return b.length[s.Cell] < permanentBlock })
}

// within reports whether a blocked cell lies within some distance of another cell.
func (b *blockedCells) within(distance int, of belkan.Cell) bool {
	return slices.ContainsFunc(b.active, func(s sighting) bool { return s.Distance(of) <= distance })
}
