package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A field has a smooth random value for each cell. The values are ranks from 0 to 99,
// so "below 10" is the lowest tenth of any map. It is computed in whole numbers, which
// every processor rounds alike.
type field struct {
	size  int
	ranks []int
}

func (f field) at(c rules.Cell) int { return f.ranks[c.Row*f.size+c.Column] }

// newField returns value noise whose largest features are about scale cells wide.
func newField(random *rand.Rand, size, scale int) field {
	values := make([]int, size*size)
	for spacing := scale; spacing >= 2; spacing /= 2 {
		addOctave(random, values, size, spacing)
	}
	sorted := slices.Sorted(slices.Values(values))
	for i, value := range values {
		rank, _ := slices.BinarySearch(sorted, value)
		values[i] = 100 * rank / len(values)
	}
	return field{size, values}
}

// addOctave adds random values on a lattice, blended between its points. A wider
// lattice has larger values.
func addOctave(random *rand.Rand, values []int, size, spacing int) {
	points := size/spacing + 2
	lattice := make([]int, points*points)
	for i := range lattice {
		lattice[i] = random.IntN(1000 * spacing)
	}
	blend := func(a, b, offset int) int { return (a*(spacing-offset) + b*offset) / spacing }
	for i := range values {
		row, column := i/size, i%size
		corner := row/spacing*points + column/spacing
		top := blend(lattice[corner], lattice[corner+1], column%spacing)
		bottom := blend(lattice[corner+points], lattice[corner+points+1], column%spacing)
		values[i] += blend(top, bottom, row%spacing)
	}
}
