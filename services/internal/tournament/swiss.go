package tournament

import (
	"cmp"
	"slices"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// maxBacktracks bounds the search for a round in which nobody meets again.
const maxBacktracks = 100_000

// swissPairs pairs neighbours in the order of their share of the points so far,
// passing over those who have met. An odd one out rests, which neither earns nor
// costs anything, since the order goes by shares.
func swissPairs(d *refereev1.TournamentDefinition, round int, progress Progress) []pair {
	scores, met := make([]score, len(d.GetEntrants())), map[pair]int{}
	for _, match := range progress.Finished {
		if RoundOf(d, match.Number) < round {
			met[newPair(match.Entrants[0], match.Entrants[1])]++
			for i, entrant := range match.Entrants {
				scores[entrant].add(seatOf(match, i))
			}
		}
	}
	var order []int
	for entrant := range scores {
		if !progress.Withdrawn[entrant] {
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
	search := pairing{met: met, budget: maxBacktracks}
	if slices.ContainsFunc(fields, search.fresh) {
		return search.pairs
	}
	return search.leastMet(fields[0])
}

// pairing is a search for a round's pairs.
type pairing struct {
	met    map[pair]int // games played together
	budget int
	pairs  []pair
}

// fresh pairs off an even number of entrants so that none meet again, if it can.
func (p *pairing) fresh(order []int) bool {
	if len(order) == 0 {
		return true
	}
	for i := 1; i < len(order) && p.budget > 0; i++ {
		next := newPair(order[0], order[i])
		if p.met[next] > 0 {
			continue
		}
		p.pairs = append(p.pairs, next)
		if p.fresh(slices.Concat(order[1:i], order[i+1:])) {
			return true
		}
		p.pairs = p.pairs[:len(p.pairs)-1]
		p.budget--
	}
	return false
}

// leastMet gives each entrant in turn the nearest of those whom it has met least.
func (p *pairing) leastMet(order []int) []pair {
	var pairs []pair
	for len(order) > 0 {
		a := order[0]
		b := slices.MinFunc(order[1:], func(x, y int) int { return p.met[newPair(a, x)] - p.met[newPair(a, y)] })
		pairs = append(pairs, newPair(a, b))
		order = slices.DeleteFunc(order, func(entrant int) bool { return entrant == a || entrant == b })
	}
	return pairs
}
