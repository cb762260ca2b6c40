package knightmaster

import (
	"cmp"

	"github.com/palestra-arena/palestra/services/agent/internal/board"
)

// certain is the promise of a game that is won.
const certain = 8000

// promise scores a quiet position by our chances against a careless foe. b.Own are our
// knights, whoever is to move.
//
// The hunter wants to trade down to the chase. The prey can hardly win unless a trade
// swaps the roles, and it can arrange one only after the foe has stepped up to one of
// its knights. So it invites that, and keeps its knights until then. A side that is
// behind does the same, in the hope of a capture on the last ply.
func (w *Weights) promise(b board.Board, hunter bool) int {
	lead := b.Lead()
	if b.Over() {
		return certain * cmp.Compare(lead, 0)
	}
	material := certain*2/3*cmp.Compare(lead, 0) + certain/32*lead
	if lead > 0 {
		return material + w.Closing*traded(b)/2
	}
	ours, theirs := board.Reach(b.Own), board.Reach(b.Foe)
	own, foe := safeSquares(b)
	if hunter && lead == 0 {
		return w.Hunter + w.Closing*traded(b) + w.HunterOffer*(own&theirs).Count()
	}
	return material - w.Reserve*traded(b) + w.PreyOffer*(own&theirs).Count() + w.Invitation*(foe&ours).Count() +
		w.Bait*(b.Own&^ours).Count()
}
