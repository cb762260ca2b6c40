package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// draw copies the global chart's new cells to the sheet, once their place is known.
func (b *localizer) draw() {
	if !b.global.Anchored() {
		return
	}
	for _, cell := range b.global.Seen()[b.drawn:] {
		b.sheet.Set(cell, b.global.At(cell))
	}
	b.drawn = len(b.global.Seen())
}

// finishSheet adds, at the last step, every guess that raises the expected score.
func (b *localizer) finishSheet(rules belkan.Ruleset) {
	b.mergeOrphans()
	if unanchored := b.global; !unanchored.Anchored() {
		// A blank sheet scores nothing, so even a guess at the place can only gain.
		b.global = chart.NewAnchored(b.sheet)
		b.global.Absorb(unanchored, unanchored.LikelyShift(b.sheet))
	}
	b.draw()

	// Under missions the score is s = right / (cells + 2 wrong). A guess that is right
	// with chance p adds p - 2s(1 - p) cells' worth, so it pays above 2s / (1 + 2s).
	least := 0
	if rules == belkan.Missions {
		cells := b.global.Size()
		right := min(len(b.global.Seen()), cells)
		least = chart.Certain * 2 * right / max(1, cells+2*right)
	}
	for cell, guess := range b.global.Guesses() {
		if guess.Chance > least {
			b.sheet.Set(cell, guess.Terrain)
		}
	}
}
