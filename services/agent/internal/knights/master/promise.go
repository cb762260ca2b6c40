package master

import (
	"cmp"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

const (
	// certain is the promise of a game that is won.
	certain = 8000
	// hunting is the promise of being the hunter.
	hunting = 2500
)

// promise scores a quiet position by our chances against a careless foe. b.Own are our
// knights, whoever is to move.
//
// The hunter wants to trade down to the chase. The prey can hardly win unless a trap
// swaps the roles. A side that is behind keeps its knights and invites attacks, in the
// hope of a capture on the last ply.
func (s *search) promise(b board.Board, hunter bool) int {
	w, lead := s.weights, b.Lead()
	material := certain*2/3*cmp.Compare(lead, 0) + certain/32*lead
	switch {
	case b.Over():
		return certain * cmp.Compare(lead, 0)
	case lead > 0:
		return material + w.Closing*traded(b)/2
	case lead == 0 && !hunter:
		return w.Prey.weigh(signsOf(b))
	case lead == 0 && s.prey: // a bonus for trades would have it squander knights on long shots
		return hunting
	}
	ours, theirs := board.Reach(b.Own), board.Reach(b.Foe)
	own, foe := safeSquares(b)
	if lead == 0 {
		return hunting + w.Closing*traded(b) + w.HunterOffer*(own&theirs).Count() + endingPromise(b, foe.Count())
	}
	return material - w.Reserve*traded(b) + w.Offer*(own&theirs).Count() + w.Invitation*(foe&ours).Count() +
		w.Bait*(b.Own&^ours).Count()
}
