package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// The life that is kept back for setting things down. Each item takes a few steps,
// a wolf may be biting all the while, and nothing can be let go of in forest or water.
const (
	reserveLife    = 20
	reservePerItem = 10
	reservePerBite = 15
	reserveWading  = 30
)

// lowOnLife reports whether life is low enough to be worth spending steps to save it. A few missions end
// that, because each earns more life than the next one takes.
func (p *player) lowOnLife() bool { return p.seen.Life < min(lowLife, 2*p.stepsLeft()) }

// spareLife returns the steps that can be spent before it must set its things down:
// whatever it carries at death is gone for good.
func (p *player) spareLife() int {
	reserve := reserveLife + reservePerItem*len(p.inventory.Items()) + reservePerBite*p.traffic.bite(p.pose.Cell)
	if body.Wading(p.seen.Terrain[0]) {
		reserve += reserveWading
	}
	return p.seen.Life - reserve
}

// checkLife notes whether death is near. The reserve shrinks with each item that is put down, so once
// the player is dying, only the life from a mission changes that.
func (p *player) checkLife() {
	p.dying = p.seen.Life < p.stepsLeft() && (p.spareLife() <= 0 || p.dying && p.seen.Life < belkan.GiftLife)
}

// ending reports whether this life is about to end.
func (p *player) ending() bool { return p.dying || p.resigned }

// stash sets down the next item. A king within safe reach is better still.
func (p *player) stash() bool {
	if len(p.inventory.Items()) == 0 {
		return false
	}
	king, ok := nearest(p.chart().Where(belkan.King), p.here.Beside)
	if ok && p.body.Has(belkan.Gift) && len(p.traffic.wolves) == 0 &&
		2*p.here.Beside(king) < (p.seen.Life-reserveLife)*route.Step && p.deliver(king) {
		return true
	}
	return p.drop(stashing, p.inventory.Items()[0])
}
