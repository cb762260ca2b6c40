package master

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// With one knight a side, the hunter wins only if the prey steps into a corner whose
// two exits it can cover. That cannot be forced, but it can be made likely.

const (
	// huntHorizon is how many of its own moves the hunter plans.
	huntHorizon = 12
	// discount is the discount factor for each move. Early catches count more, because the model of the
	// prey is rough.
	discount = 0.9
)

const light knights.Bitboard = 0xaa55aa55aa55aa55

// hunts reports whether the side to move is the hunter: the one that, if all knights
// but one a side are traded off, can corner the other. A knight changes colour with
// each move, so the roles outlast every quiet move and every trade on one square.
// Only a trade on squares of both colours swaps them.
func hunts(b board.Board) bool { return ((b.Own|b.Foe)&light).Count()%2 == 1 }

// hunt moves the hunter's last knight to where the prey is most likely to be caught.
type hunt struct {
	preyModel preyModel
	last      *chase // after our previous move
}

// chase is a position with one knight a side.
type chase struct{ hunter, prey knights.Square }

// escapes returns where the prey can go without being taken.
func (c chase) escapes() knights.Bitboard { return c.prey.Attacks() &^ c.hunter.Attacks() }

// chaseOf returns b as a chase, if it is one with the hunter to move and nothing to take.
func chaseOf(b board.Board) (chase, bool) {
	c := chase{hunter: b.Own.First(), prey: b.Foe.First()}
	return c, b.Own.Count() == 1 && b.Foe.Count() == 1 && hunts(b) && b.Victims() == 0
}

// choose learns from the prey's last move, and returns the candidate after which a
// catch is likeliest, with that chance. Every move of a hunter is safe.
func (h *hunt) choose(now chase, left int, list []candidate) (board.Move, float32) {
	if h.last != nil && h.last.escapes()&now.prey.Bit() != 0 {
		h.preyModel.learn(*h.last, now.prey)
	}
	chances := h.solve(min(huntHorizon, (left-1)/2))
	best := slices.MaxFunc(list, func(a, b candidate) int {
		return cmp.Compare(chances[a.move.To][now.prey], chances[b.move.To][now.prey])
	}).move
	h.last = &chase{hunter: best.To, prey: now.prey}
	return best, chances[best.To][now.prey]
}

// solve returns the chance of a catch within the given number of rounds when the prey is to move,
// indexed by the squares of hunter and prey. It uses value iteration over the prey's likely moves.
func (h *hunt) solve(rounds int) *[64][64]float32 {
	chases := make([]chase, 0, 64*31)
	odds := make([][knights.Movements]float32, 0, 64*31)
	for hunter := range knights.Square(64) {
		for preys := sameColour(hunter) &^ hunter.Bit(); preys != 0; preys &= preys - 1 {
			c := chase{hunter: hunter, prey: preys.First()}
			chases = append(chases, c)
			odds = append(odds, h.preyModel.odds(c))
		}
	}
	var preyToMove, hunterToMove [64][64]float32
	for range rounds {
		for i, c := range chases {
			chance := float32(0)
			if c.escapes() == 0 {
				chance = 1
			}
			for n, to := 0, c.escapes(); to != 0; n, to = n+1, to&(to-1) {
				// The conversion forbids a fused multiply-add, which rounds differently.
				chance += float32(odds[i][n] * hunterToMove[c.hunter][to.First()])
			}
			preyToMove[c.hunter][c.prey] = chance
		}
		hunterToMove = [64][64]float32{}
		for _, c := range chases {
			chance := discount * preyToMove[c.hunter][c.prey]
			for from := c.hunter.Attacks(); from != 0; from &= from - 1 {
				if best := &hunterToMove[from.First()][c.prey]; chance > *best {
					*best = chance
				}
			}
		}
	}
	return &preyToMove
}

func sameColour(s knights.Square) knights.Bitboard {
	if light&s.Bit() != 0 {
		return light
	}
	return ^light
}
