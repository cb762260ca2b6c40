package classic

import (
	"iter"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// guessTheRest fills the blank cells with a terrain that makes up more than three
// quarters of the others, if there is one.
func guessTheRest(sheet *belkan.Sheet) {
	counts, seen := map[belkan.Terrain]int{}, 0
	for c := range cells(sheet) {
		if t := sheet.At(c); t != belkan.Unknown {
			counts[t]++
			seen++
		}
	}
	for t, count := range counts {
		if 4*count > 3*seen {
			fill(sheet, t)
		}
	}
}

// fill writes a terrain on every blank cell.
func fill(sheet *belkan.Sheet, t belkan.Terrain) {
	for c := range cells(sheet) {
		if sheet.At(c) == belkan.Unknown {
			sheet.Set(c, t)
		}
	}
}

func cells(sheet *belkan.Sheet) iter.Seq[belkan.Cell] {
	return func(yield func(belkan.Cell) bool) {
		rows, columns := sheet.Size()
		for i := range rows * columns {
			if !yield(belkan.Cell{Row: i / columns, Column: i % columns}) {
				return
			}
		}
	}
}
