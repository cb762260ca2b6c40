package tournament

import (
	"cmp"
	"slices"
)

// maxBacktracks bounds the search for a round in which nobody meets again.
const maxBacktracks = 100_000

// MaxRounds returns how many Swiss rounds it takes for some entrants all to meet, at
// tables of a size from 2. More rounds would only repeat meetings.
func MaxRounds(entrants, size int) int {
	opponents, opponentsInRound := entrants-1, size-1
	rounds := (opponents + opponentsInRound - 1) / opponentsInRound
	if entrants%size != 0 { // each must also rest
		rounds++
	}
	return max(0, rounds)
}

// swissTables seats neighbours in the order of their share of the points so far, and
// passes over those who have met. Entrants who are left over rest. A rest neither earns
// nor costs anything, since the order goes by shares.
func (t *Tally) swissTables() []Table {
	var order []int
	for entrant := range t.totals {
		if !t.withdrawn[entrant] {
			order = append(order, entrant)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(t.totals[b].share(), t.totals[a].share()) })

	search := seating{size: t.tournament.info.Entrants(), met: t.met, budget: maxBacktracks}
	choices := t.playerChoices(order, len(order)%search.size)
	if slices.ContainsFunc(choices, search.seatStrangers) {
		return search.tables
	}
	return search.seatLeastMet(choices[0])
}

// playerChoices returns the fair ways to take some resting entrants out of an order, the
// best first. Those who have played the most rest, and among them the lowest placed.
func (t *Tally) playerChoices(order []int, resting int) [][]int {
	if resting == 0 {
		return [][]int{order}
	}
	candidates := slices.Clone(order)
	slices.Reverse(candidates)
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(t.totals[b].games, t.totals[a].games) })

	// Only the last one to rest is varied, which keeps the number of choices small.
	certain, rest := candidates[:resting-1], candidates[resting-1:]
	var choices [][]int
	for _, last := range rest {
		if t.totals[last].games != t.totals[rest[0]].games {
			break
		}
		rests := func(entrant int) bool { return entrant == last || slices.Contains(certain, entrant) }
		choices = append(choices, slices.DeleteFunc(slices.Clone(order), rests))
	}
	return choices
}

// seating is a search for a round's tables.
type seating struct {
	size   int                // of a table
	met    func(a, b int) int // how many games two entrants have played together
	budget int                // how many more times the search may backtrack
	tables []Table
}

// seatStrangers seats all of some entrants so that no two meet again, and reports whether
// it could.
func (s *seating) seatStrangers(order []int) bool {
	if len(order) == 0 {
		return true
	}
	return s.fillTable([]int{order[0]}, order[1:], 0)
}

// fillTable completes a table from the waiting entrants, starting at one of them, and then
// seats the others. It reports whether it could.
func (s *seating) fillTable(members, waiting []int, start int) bool {
	if len(members) == s.size {
		s.tables = append(s.tables, newTable(members...))
		if s.seatStrangers(waiting) {
			return true
		}
		s.tables = s.tables[:len(s.tables)-1]
		return false
	}
	for i := start; i < len(waiting) && s.budget > 0; i++ {
		if s.meetings(members, waiting[i]) > 0 {
			continue
		}
		others := slices.Concat(waiting[:i], waiting[i+1:])
		if s.fillTable(append(slices.Clip(members), waiting[i]), others, i) {
			return true
		}
		s.budget--
	}
	return false
}

// seatLeastMet fills each table in turn with the nearest entrants whom it has met least.
func (s *seating) seatLeastMet(order []int) []Table {
	var tables []Table
	waiting := slices.Clone(order)
	for len(waiting) > 0 {
		var members []int
		for range s.size {
			next := slices.MinFunc(
				waiting,
				func(a, b int) int { return s.meetings(members, a) - s.meetings(members, b) },
			)
			members = append(members, next)
			waiting = slices.DeleteFunc(waiting, func(entrant int) bool { return entrant == next })
		}
		tables = append(tables, newTable(members...))
	}
	return tables
}

// meetings returns how many games an entrant has played with the members of a table.
func (s *seating) meetings(members []int, entrant int) (games int) {
	for _, member := range members {
		games += s.met(member, entrant)
	}
	return games
}
