package courier

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/body"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/route"
)

const (
	// Setting an item down takes a few steps, and a wolf may be biting all the while.
	reserveLife, reservePerItem, reserveWading = 20, 10, 30
	// frailLife is the life below which bites are worth a detour.
	frailLife = 700
	// waitSteps is how long it idles before it looks again for something to do.
	waitSteps = 50
)

// lifePrice returns the cost of losing a point of life.
func (c *courier) lifePrice() int {
	if c.seen.Life >= min(frailLife, 2*c.stepsLeft()) {
		return 0
	}
	return biteCost
}

// spareLife returns the steps that can be spent before it must set its things down:
// whatever it carries at death is gone for good.
func (c *courier) spareLife() int {
	reserve := reserveLife + reservePerItem*len(c.pack.Items())
	if body.Wading(c.seen.Terrain[0]) {
		reserve += reserveWading
	}
	return c.seen.Life - reserve
}

// ending reports whether this life is as good as over. It stays so while the reserve
// shrinks with each item set down.
func (c *courier) ending() bool {
	c.stuck.dying = c.seen.Life < c.stepsLeft() && (c.spareLife() <= 0 || c.stuck.dying && c.seen.Life < belkan.GiftLife)
	return c.stuck.dying || c.stuck.resigned
}

// stash sets down the next item. A king within reach is better still.
func (c *courier) stash() bool {
	if len(c.pack.Items()) == 0 {
		return false
	}
	if king, ok := nearest(c.chart().Where(belkan.King), c.here.Beside); ok && c.body.Has(belkan.Gift) &&
		c.here.Beside(king) < (c.seen.Life-reserveLife)*route.Step/2 && c.deliver(king) {
		return true
	}
	return c.drop(stashing, c.pack.Items()[0])
}

// stuck is how long the courier has had nothing to do.
type stuck struct {
	waits    int
	leaps    int
	resigned bool // it means to end this life
	dying    bool
}

func (s *stuck) end() { s.waits = 0 }

// wait idles for a while. With gifts that it cannot reach or deliver, a new life
// somewhere else is the only hope; it waits twice as long each time before that.
func (c *courier) wait() bool {
	c.stuck.waits++
	if c.rules == belkan.Missions && c.stuck.waits > 1<<c.stuck.leaps && len(c.seen.Gifts)+c.body.Count(belkan.Gift) > 0 && !c.stuck.resigned {
		c.stuck.resigned = true
		c.stuck.leaps++
	}
	c.act(waiting, belkan.Idle)
	c.errand.until = c.step + min(waitSteps, max(1, c.spareLife()))
	if len(c.pack.Items()) == 0 {
		c.errand.until = c.step + waitSteps
	}
	return true
}

// leap walks off the nearest precipice, if it has resigned.
func (c *courier) leap() bool {
	if !c.stuck.resigned {
		return false
	}
	ground := c.chart()
	for _, i := range c.here.Reached() {
		for h := range belkan.West + 1 {
			edge := ground.Cell(int(i)).Toward(h, 1)
			if t := ground.At(edge); t == belkan.Precipice || t == belkan.Water {
				return c.begin(leaping, route.Goal{Cell: edge, Action: belkan.Forward, Hand: belkan.Nothing})
			}
		}
	}
	return false
}
