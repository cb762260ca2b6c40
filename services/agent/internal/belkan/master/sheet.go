package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// draw copies the home chart's new cells to the sheet, once their place is known.
func (b *bearings) draw() {
	if !b.home.Anchored() {
		return
	}
	for _, cell := range b.home.Seen()[b.drawn:] {
		b.sheet.Set(cell, b.home.At(cell))
	}
	b.drawn = len(b.home.Seen())
}

// finishSheet adds, at the last step, every guess that raises the expected score.
func (b *bearings) finishSheet(rules belkan.Ruleset) {
	b.gather()
	if adrift := b.home; !adrift.Anchored() {
		// A blank sheet scores nothing, so even a guess at the place can only gain.
		b.home = chart.NewAnchored(b.sheet)
		b.home.Absorb(adrift, adrift.LikelyShift(b.sheet))
	}
	b.draw()

	// Under missions the score is s = right / (cells + 2 wrong). A guess that is right
	// with chance p adds p - 2s(1 - p) cells' worth, so it pays above 2s / (1 + 2s).
	least := 0
	if rules == belkan.Missions {
		cells := b.home.Size()
		right := min(len(b.home.Seen()), cells)
		least = chart.Certain * 2 * right / max(1, cells+2*right)
	}
	for cell, guess := range b.home.Guesses() {
		if guess.Chance > least {
			b.sheet.Set(cell, guess.Terrain)
		}
	}
}
