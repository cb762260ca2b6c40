package knightmaster

import (
	"cmp"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
)

// certain is the promise of a game that is won.
const certain = 8000

const centre knights.Bitboard = 0x00003c3c3c3c0000

// promise scores a quiet position by our chances against a careless foe. b.Own are our
// knights, whoever is to move.
//
// The hunter wants to trade down to the chase. The prey can hardly win unless a trade
// swaps the roles, and it can arrange one only after the foe has stepped up to one of
// its knights. So it invites that, and keeps its knights until then.
func (w *Weights) promise(b board.Board, hunter bool) int {
	lead := b.Lead()
	if b.Over() {
		return certain * cmp.Compare(lead, 0)
	}
	if lead != 0 {
		return cmp.Compare(lead, 0)*(certain*2/3+w.Reserve*traded(b)) + certain/32*lead
	}
	ours, theirs := board.Reach(b.Own), board.Reach(b.Foe)
	own, foe := safeSquares(b)
	if hunter {
		return w.Hunter + w.Closing*traded(b) + w.HunterOffer*(own&theirs).Count()
	}
	return -w.Reserve*traded(b) + w.PreyOffer*(own&theirs).Count() + w.Invitation*(foe&ours).Count() +
		w.Bait*(b.Own&^ours).Count() + w.Target*(b.Foe&^theirs).Count() + w.Centre*(b.Own&centre).Count()
}
