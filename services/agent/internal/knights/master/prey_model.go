package master

import "github.com/palestra-arena/palestra/referee/knights"

// preyModel models how the prey chooses among its escapes, and is learnt during the hunt. Each escape
// has a few traits. A trait that the prey has chosen more often than expected makes an escape more
// likely, and a trait that it has avoided makes it less likely.
type preyModel [traitKinds][64]struct{ chosen, expected float32 }

const traitKinds = 5

// priorWeight is the weight, in observed moves, of the prior belief that the prey has no preferences.
const priorWeight = 2

// traits describes an escape: its square, its direction, its place among the escapes
// in reading order, and how it changes the columns and the rows between the two knights.
func traits(c chase, to knights.Square, place int) [traitKinds]int {
	gap := func(a, b int) int { return max(a-b, b-a) }
	return [traitKinds]int{
		int(to),
		5*(to.Y()-c.prey.Y()+2) + to.X() - c.prey.X() + 2,
		place,
		gap(to.X(), c.hunter.X()) - gap(c.prey.X(), c.hunter.X()) + 2,
		gap(to.Y(), c.hunter.Y()) - gap(c.prey.Y(), c.hunter.Y()) + 2,
	}
}

// odds returns the chance of each escape, from the lowest square up.
func (h *preyModel) odds(c chase) (odds [knights.Movements]float32) {
	var sum float32
	escapes := c.escapes()
	for n, to := 0, escapes; to != 0; n, to = n+1, to&(to-1) {
		chosen, expected := float32(1), float32(1)
		for kind, trait := range traits(c, to.First(), n) {
			chosen *= h[kind][trait].chosen + priorWeight
			expected *= h[kind][trait].expected + priorWeight
		}
		odds[n] = chosen / expected
		sum += odds[n]
	}
	for n := range escapes.Count() {
		odds[n] /= sum
	}
	return odds
}

// learn notes that the prey took one of its escapes.
func (h *preyModel) learn(c chase, taken knights.Square) {
	odds := h.odds(c)
	for n, to := 0, c.escapes(); to != 0; n, to = n+1, to&(to-1) {
		for kind, trait := range traits(c, to.First(), n) {
			h[kind][trait].expected += odds[n]
			if to.First() == taken {
				h[kind][trait].chosen++
			}
		}
	}
}
