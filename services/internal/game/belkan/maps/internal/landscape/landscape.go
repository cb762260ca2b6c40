// Package landscape generates Belkan maps from a random key.
//
// Marks depend on the generated maps, so a style's output must never change. An improvement must be
// a new style. For the same reason, all arithmetic is on integers that fit in 32 bits, every
// ordering is total, and the only source of randomness is ChaCha8's raw output.
package landscape

import (
	"math/rand/v2"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// border is the width of the precipice around a map, as in the course.
const border = 3

// span is an inclusive range, from which each map picks its own value at random.
type span struct{ low, high int }

// Style holds the parameters of one kind of landscape.
type Style struct {
	Name string

	lakes, woods, pits span // in percent of the ground
	isArchipelago      bool // the water has many small shores, not a few long ones
	rivers, chasms     span // the distance between bends, in cells; 0 for none
	housePlot          span // cells of ground for each house; 0 for none
	mazeSide           span // in percent of the map's side; 0 for none
	minMazeMap         int  // the smallest map with room for a maze
	roadSpacing        span // in cells
}

// Styles returns every style.
func Styles() []Style {
	return []Style{
		{
			Name: "mixed", lakes: span{5, 14}, woods: span{16, 30}, pits: span{0, 2}, rivers: span{34, 50},
			housePlot: span{1500, 2600}, mazeSide: span{24, 34}, minMazeMap: 60, roadSpacing: span{16, 22},
		},
		{Name: "meadow", woods: span{5, 10}, roadSpacing: span{18, 26}},
		{Name: "lakes", lakes: span{22, 34}, woods: span{6, 14}, rivers: span{30, 44}, roadSpacing: span{16, 22}},
		{Name: "islands", lakes: span{56, 66}, isArchipelago: true, woods: span{12, 24}, roadSpacing: span{22, 30}},
		{Name: "forest", lakes: span{2, 6}, woods: span{54, 68}, roadSpacing: span{12, 17}},
		{Name: "rooms", lakes: span{0, 4}, woods: span{8, 16}, housePlot: span{200, 300}, roadSpacing: span{18, 24}},
		{Name: "maze", lakes: span{0, 6}, woods: span{10, 22}, mazeSide: span{76, 92}, roadSpacing: span{24, 30}},
		{
			Name:        "cliffs",
			lakes:       span{0, 4},
			woods:       span{8, 18},
			pits:        span{2, 5},
			chasms:      span{15, 21},
			roadSpacing: span{22, 30},
		},
	}
}

// Draw returns the rows of a square map. All its earth is connected by ground that needs no item,
// every room can be opened with a key, and every cell can be seen from somewhere.
func (s Style) Draw(size int, key [32]byte) []string {
	c := newCanvas(size, key)
	c.cover(belkan.Forest, c.pick(s.woods), 12)
	if s.isArchipelago {
		c.cover(belkan.Water, c.pick(s.lakes), 8)
	} else {
		c.cover(belkan.Water, c.pick(s.lakes), 16)
	}
	c.drawWinding(belkan.Water, c.pick(s.rivers))
	c.cover(belkan.Precipice, c.pick(s.pits), 6)
	c.drawWinding(belkan.Precipice, c.pick(s.chasms))
	c.fillPockets()
	c.ensureEarth(25)
	if size >= s.minMazeMap {
		c.buildMaze(c.pick(s.mazeSide))
	}
	c.buildHouses(c.pick(s.housePlot))

	roads := newRoads(c)
	roads.layNetwork(c.pick(s.roadSpacing))
	c.ensureEarth(15) // roads can pave over most of a small map's
	roads.joinAll()
	c.placeGPS()

	rows := make([]string, 0, size)
	for row := range slices.Chunk(c.cells, size) {
		rows = append(rows, string(row))
	}
	return rows
}

// canvas is a map being drawn.
type canvas struct {
	grid
	inland area   // all but the border
	built  []bool // part of a house or a maze, which nothing later may alter
	rng    *rand.ChaCha8
}

func newCanvas(size int, key [32]byte) *canvas {
	c := &canvas{
		grid:   grid{height: size, width: size, cells: slices.Repeat([]belkan.Terrain{belkan.Precipice}, size*size)},
		inland: area{top: 0, left: 0, height: size, width: size}.grown(-border),
		built:  make([]bool, size*size),
		rng:    rand.NewChaCha8(key),
	}
	c.fill(c.inland, belkan.Earth)
	return c
}

// randomBelow returns a number from 0 to n-1.
func (c *canvas) randomBelow(n int) int { return int(c.rng.Uint64() % uint64(n)) }

func (c *canvas) pick(s span) int { return s.low + c.randomBelow(s.high-s.low+1) }

func (c *canvas) pickCell(a area) belkan.Cell {
	row := a.top + c.randomBelow(a.height)
	return belkan.Cell{Row: row, Column: a.left + c.randomBelow(a.width)}
}

// isOpen reports whether a cell is inland and outdoors.
func (c *canvas) isOpen(at belkan.Cell) bool { return c.inland.contains(at) && !c.built[c.index(at)] }

// placeGPS divides the map into districts and puts a GPS point in each, beside a road if possible.
func (c *canvas) placeGPS() {
	for _, district := range c.inland.divided(2 + c.inland.width/24) {
		var earth, roadside []belkan.Cell
		for at := range district.grown(-1).all() {
			if c.at(at) != belkan.Earth {
				continue
			}
			earth = append(earth, at)
			if c.touches(at, belkan.Stone) {
				roadside = append(roadside, at)
			}
		}
		if len(roadside) > 0 {
			earth = roadside
		}
		if len(earth) > 0 {
			c.set(earth[c.randomBelow(len(earth))], belkan.GPS)
		}
	}
}
