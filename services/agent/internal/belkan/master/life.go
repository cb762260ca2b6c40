package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// The life that is kept back for setting things down. Each item takes a few steps,
// a wolf may be biting all the while, and nothing can be let go of in forest or water.
const reserveLife, reservePerItem, reservePerBite, reserveWading = 20, 10, 15, 30

// frail reports whether life is short enough to be worth steps. A few missions put
// an end to that: each earns more life than the next one takes.
func (c *courier) frail() bool { return c.seen.Life < min(frailLife, 2*c.stepsLeft()) }

// spareLife returns the steps that can be spent before it must set its things down:
// whatever it carries at death is gone for good.
func (c *courier) spareLife() int {
	reserve := reserveLife + reservePerItem*len(c.pack.Items()) + reservePerBite*c.traffic.bite(c.pose.Cell)
	if body.Wading(c.seen.Terrain[0]) {
		reserve += reserveWading
	}
	return c.seen.Life - reserve
}

// checkLife notes whether death is near. The reserve shrinks with each item set down,
// so only a mission takes that back.
func (c *courier) checkLife() {
	c.dying = c.seen.Life < c.stepsLeft() && (c.spareLife() <= 0 || c.dying && c.seen.Life < belkan.GiftLife)
}

// ending reports whether this life is as good as over.
func (c *courier) ending() bool { return c.dying || c.resigned }

// stash sets down the next item. A king within safe reach is better still.
func (c *courier) stash() bool {
	if len(c.pack.Items()) == 0 {
		return false
	}
	king, ok := nearest(c.chart().Where(belkan.King), c.here.Beside)
	if ok && c.body.Has(belkan.Gift) && len(c.traffic.wolves) == 0 &&
		2*c.here.Beside(king) < (c.seen.Life-reserveLife)*route.Step && c.deliver(king) {
		return true
	}
	return c.drop(stashing, c.pack.Items()[0])
}
