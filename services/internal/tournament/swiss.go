package tournament

import (
	"cmp"
	"slices"
)

// maxBacktracks bounds the search for a round in which nobody meets again.
const maxBacktracks = 100_000

// swissPairs pairs neighbours in the order of their share of the points so far,
// passing over those who have met. An odd one out rests, which neither earns nor
// costs anything, since the order goes by shares.
func (t *Tally) swissPairs() []Pair {
	scores := t.scores
	var order []int
	for entrant := range scores {
		if !t.withdrawn[entrant] {
			order = append(order, entrant)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b].share(), scores[a].share()) })

	// Those who may rest have played the most, and the lowest of them is tried first.
	fields := [][]int{order}
	if len(order)%2 == 1 {
		fields = nil
		most := slices.MaxFunc(scores, func(a, b score) int { return a.games() - b.games() }).games()
		for ; len(fields) == 0; most-- {
			for i, entrant := range slices.Backward(order) {
				if scores[entrant].games() == most {
					fields = append(fields, slices.Concat(order[:i], order[i+1:]))
				}
			}
		}
	}
	search := pairing{met: t.met, budget: maxBacktracks}
	if slices.ContainsFunc(fields, search.fresh) {
		return search.pairs
	}
	return search.leastMet(fields[0])
}

// pairing is a search for a round's pairs.
type pairing struct {
	met    func(a, b int) int // games played together
	budget int
	pairs  []Pair
}

// fresh pairs off an even number of entrants so that none meet again, if it can.
func (p *pairing) fresh(order []int) bool {
	if len(order) == 0 {
		return true
	}
	for i := 1; i < len(order) && p.budget > 0; i++ {
		if p.met(order[0], order[i]) > 0 {
			continue
		}
		p.pairs = append(p.pairs, newPair(order[0], order[i]))
		if p.fresh(slices.Concat(order[1:i], order[i+1:])) {
			return true
		}
		p.pairs = p.pairs[:len(p.pairs)-1]
		p.budget--
	}
	return false
}

// leastMet gives each entrant in turn the nearest of those whom it has met least.
func (p *pairing) leastMet(order []int) []Pair {
	var pairs []Pair
	for len(order) > 0 {
		a := order[0]
		b := slices.MinFunc(order[1:], func(x, y int) int { return p.met(a, x) - p.met(a, y) })
		pairs = append(pairs, newPair(a, b))
		order = slices.DeleteFunc(order, func(entrant int) bool { return entrant == a || entrant == b })
	}
	return pairs
}
