package tournament

import (
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// Table is the entrants who play each other, in the seat order of their first game.
type Table []int

// newTable seats some entrants. About half of all tables get the reverse order. That
// shares out who moves first if the seats do not rotate fully, and who sits after whom.
func newTable(entrants ...int) Table {
	table := Table(slices.Clone(entrants))
	slices.Sort(table)
	if sum(table)%2 == 0 {
		slices.Reverse(table)
	}
	return table
}

// rotated returns the seat order of the table's game n, from 0.
func (table Table) rotated(n int) []int {
	entrants := make([]int, len(table))
	for seat := range entrants {
		entrants[seat] = table[game.EntrantAt(seat, n, len(table))]
	}
	return entrants
}

// countTables returns how many tables a round has if nobody withdraws.
func (t *Tournament) countTables() int {
	entrants, size := len(t.Definition.GetEntrants()), t.info.Entrants()
	switch t.Definition.GetFormat() {
	case Swiss:
		return entrants / size
	case Gauntlet:
		challengers := int(t.Definition.GetChallengers())
		return challengers * choose(entrants-challengers, size-1)
	}
	return choose(entrants, size)
}

// choose returns the number of ways to pick k things from n. A number far past any limit
// is cut down, so that a product with it cannot overflow.
func choose(n, k int) int {
	ways := new(big.Int).Binomial(int64(n), int64(k))
	if ways.Cmp(big.NewInt(math.MaxInt32)) > 0 {
		return math.MaxInt32
	}
	return int(ways.Int64())
}

func (t *Tournament) tables(draw Draw) []Table {
	entrants, size := len(t.Definition.GetEntrants()), t.info.Entrants()
	switch t.Definition.GetFormat() {
	case Swiss:
		return draw.Tables
	case Gauntlet:
		return gauntletTables(entrants, int(t.Definition.GetChallengers()), size)
	}
	return allTables(entrants, size)
}

// allTables returns every table of a size once, so that any two entrants meet equally often.
//
// The tables come by the sum of their indexes, modulo the number of entrants. Those with
// one sum spread evenly over the entrants, and pairs with one sum share no entrant.
func allTables(entrants, size int) []Table {
	if entrants < size {
		return nil
	}
	var tables []Table
	heads := combin.Combinations(entrants, size-1)
	for total := range entrants {
		for _, head := range heads {
			last := ((total-sum(head))%entrants + entrants) % entrants
			if len(head) == 0 || last > head[len(head)-1] {
				tables = append(tables, newTable(append(head[:len(head):len(head)], last)...))
			}
		}
	}
	return tables
}

// gauntletTables seats each challenger with every possible group of the other entrants.
func gauntletTables(entrants, challengers, size int) []Table {
	var tables []Table
	groups := combin.Combinations(entrants-challengers, size-1)
	for shift := range groups {
		for challenger := range challengers {
			members := []int{challenger}
			for _, other := range groups[(challenger+shift)%len(groups)] {
				members = append(members, challengers+other)
			}
			tables = append(tables, newTable(members...))
		}
	}
	return tables
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
