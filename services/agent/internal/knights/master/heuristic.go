package master

import (
	"cmp"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

const (
	// winValue is the heuristic value of a game that is won.
	winValue = 8000
	// hunterValue is the heuristic value of being the hunter in a level game.
	hunterValue = 2500
)

// heuristic evaluates a leaf of the expectimax search: it scores a quiet position by the chances of
// b.Own against a careless foe, whichever side is to move.
//
// The hunter wants to trade down to the chase. The prey can hardly win unless a trap
// swaps the roles. A side that is behind keeps its knights and invites attacks, in the
// hope of a capture on the last ply.
func (s *search) heuristic(b board.Board, hunter bool) int {
	w, lead := s.weights, b.Lead()
	material := winValue*2/3*cmp.Compare(lead, 0) + winValue/32*lead
	switch {
	case b.Over():
		return winValue * cmp.Compare(lead, 0)
	case lead > 0:
		return material + w.Closing*traded(b)/2
	case lead == 0 && !hunter:
		return w.Prey.weigh(featuresOf(b))
	case lead == 0 && s.prey: // with a bonus for trades, the prey would waste knights on unlikely traps
		return hunterValue
	}
	ours, theirs := board.Reach(b.Own), board.Reach(b.Foe)
	own, foe := safeSquares(b)
	if lead == 0 {
		return hunterValue + w.Closing*traded(b) + w.HunterOffer*(own&theirs).Count() + endgameBonus(b, foe.Count())
	}
	return material - w.Reserve*traded(b) + w.Offer*(own&theirs).Count() + w.Invitation*(foe&ours).Count() +
		w.Bait*(b.Own&^ours).Count()
}
