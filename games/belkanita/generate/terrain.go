// Package generate makes maps and solvable cases of Belkanita from a seed. The same
// seed gives the same result on every machine.
package generate

import (
	"math/rand/v2"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// MinSize is the width of the smallest map that has room for every feature.
const MinSize = 20

// border is the width of the precipice round a map, as on the course's maps.
const border = 3

// A landscape is a map in the making.
type landscape struct {
	*rules.Map
	random    *rand.Rand
	elevation field
	roughness field // makes roads and rivers wind
}

// Map returns hills with lakes, rivers, woods, ravines and walled yards, and a network of
// roads and paths that joins several plants. The size is kept within MinSize and rules.MaxSize.
func Map(seed uint64, size int) *rules.Map {
	size = min(max(size, MinSize), rules.MaxSize)
	random := rand.New(rand.NewPCG(seed, uint64(size)))
	l := &landscape{
		Map:       rules.NewMap(size, rules.Precipice),
		random:    random,
		elevation: newField(random, size, 12+size/6),
		roughness: newField(random, size, 4),
	}
	l.shapeLand()
	for range 1 + size/40 {
		l.addRiver()
		l.addRavine()
	}
	towns := l.spreadOut(4 + size/7)
	for i, town := range towns {
		if i%3 == 2 {
			l.addYard(town)
		}
	}
	l.addRoads(towns)
	l.addPaths()
	for _, plant := range towns[:2+size/15] {
		l.paint(plant, rules.Plant)
	}
	l.scatter(rules.Base, rules.Path, 1+size/25)
	l.scatter(rules.Shoes, rules.Path, 1+size/25)
	l.scatter(rules.Shoes, rules.Road, size/30)
	return l.Map
}

func (l *landscape) inland(c rules.Cell) bool {
	return min(c.Row, c.Column) >= border && max(c.Row, c.Column) < l.Size()-border
}

// paint changes a cell's terrain and keeps its height.
func (l *landscape) paint(c rules.Cell, terrain rules.Terrain) {
	if l.inland(c) {
		l.Set(c, terrain, l.Height(c))
	}
}

func (l *landscape) randomCell() rules.Cell {
	width := l.Size() - 2*border
	return rules.Cell{Row: border + l.random.IntN(width), Column: border + l.random.IntN(width)}
}

// shapeLand puts lakes in the hollows, woods where it is damp, and bare paths on dry
// ground. Most land is low, and where the ground is rocky the hills end in cliffs.
func (l *landscape) shapeLand() {
	damp := newField(l.random, l.Size(), 8)
	rocky := newField(l.random, l.Size(), 12)
	lakes := 4 + l.random.IntN(8)
	woods := 8 + l.random.IntN(10)
	dry := 5 + l.random.IntN(25)
	relief := 3 + l.random.IntN(3)
	for cell := range l.Cells() {
		if !l.inland(cell) {
			continue
		}
		elevation := l.elevation.at(cell)
		height := 1 + relief*elevation*(100+elevation)/20_000
		if rocky.at(cell) >= 75 && elevation >= 70 {
			height += 2
		}
		terrain := rules.Grass
		switch {
		case elevation < lakes:
			terrain = rules.Water
		case damp.at(cell) >= 100-woods:
			terrain = rules.Forest
		case damp.at(cell) < dry:
			terrain = rules.Path
		}
		l.Set(cell, terrain, height)
	}
}

// addRiver leads water from a hill through the valleys to the nearest water.
func (l *landscape) addRiver() {
	spring := l.randomCell()
	for range 5 {
		if other := l.randomCell(); l.elevation.at(other) > l.elevation.at(spring) {
			spring = other
		}
	}
	isWater := func(c rules.Cell) bool { return l.At(c) == rules.Water }
	cost := func(_, to rules.Cell) int { return 1 + l.elevation.at(to) + l.roughness.at(to) }
	for _, cell := range l.trace(spring, isWater, cost) {
		l.paint(cell, rules.Water)
	}
}

// addRavine cuts a jagged precipice, two cells wide.
func (l *landscape) addRavine() {
	cell := l.randomCell()
	heading := rules.Heading(l.random.IntN(8))
	for range l.Size() / 5 {
		l.Set(cell, rules.Precipice, 0)
		l.Set(cell.Toward(heading.Turned(2)), rules.Precipice, 0)
		cell = cell.Toward(heading.Turned(l.random.IntN(3) - 1))
	}
}

// addYard builds a level, paved square with a wall round it. Roads make the gates.
func (l *landscape) addYard(centre rules.Cell) {
	radius := 2 + l.random.IntN(1+l.Size()/40)
	height := l.Height(centre)
	for cell := range l.Cells() {
		switch ring := distance(cell, centre); {
		case !l.inland(cell):
		case ring < radius:
			l.Set(cell, rules.Road, height)
		case ring == radius:
			l.Set(cell, rules.Wall, height)
		}
	}
}

// spreadOut returns cells on dry land that keep away from each other.
func (l *landscape) spreadOut(count int) []rules.Cell {
	var cells []rules.Cell
	for len(cells) < count {
		best, widest := rules.Cell{}, 0
		for range 8 {
			candidate := l.randomCell()
			gap := l.Size()
			for _, cell := range cells {
				gap = min(gap, distance(cell, candidate))
			}
			if terrain := l.At(candidate); gap > widest && terrain != rules.Water && terrain != rules.Precipice {
				best, widest = candidate, gap
			}
		}
		if widest > 0 {
			cells = append(cells, best)
		}
	}
	return cells
}

// scatter turns some cells of one terrain into another.
func (l *landscape) scatter(terrain, on rules.Terrain, count int) {
	cells := l.Find(on)
	for _, i := range l.random.Perm(len(cells))[:min(count, len(cells))] {
		l.paint(cells[i], terrain)
	}
}

// distance counts the king's moves between two cells.
func distance(a, b rules.Cell) int {
	return max(a.Row-b.Row, b.Row-a.Row, a.Column-b.Column, b.Column-a.Column)
}
