package tournament

import (
	"iter"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// Slot is one match of a tournament.
type Slot struct {
	// Number is from 1 and unique in the tournament. Withdrawals leave gaps.
	Number int
	// Entrants are indexes into the definition's, in seat order. A team is listed once.
	Entrants []int
	// Game, from 0, chooses the scenario and the seed.
	Game int
}

// Draw fixes who meets in a round. With the tournament it gives all the round's slots, so
// a caller can store it and list them a few at a time.
type Draw struct {
	Round int // from 1
	// Tables are those of a Swiss round. In other formats the definition decides them.
	Tables []Table
}

// Rounds returns the number of rounds. One must finish before the next is drawn.
func (t *Tournament) Rounds() int {
	if t.Definition.GetFormat() == Swiss {
		return int(t.Definition.GetRounds())
	}
	return 1
}

// Matches returns how many matches are played if nobody withdraws.
func (t *Tournament) Matches() int { return t.Rounds() * t.RoundSize() }

// RoundSize returns how many matches one round has if nobody withdraws.
func (t *Tournament) RoundSize() int { return t.countTables() * t.gamesAtTable() }

// gamesAtTable returns how many matches one table plays in a round.
func (t *Tournament) gamesAtTable() int {
	if t.info.Mode == game.Team {
		return len(t.facts) * len(t.Definition.GetSeeds())
	}
	return int(t.Definition.GetGames())
}

// gamesInRound rounds gamesAtTable up to whole rotations of the seats, so that each round
// begins with a new start.
func (t *Tournament) gamesInRound() int {
	size := t.info.Entrants()
	return (t.gamesAtTable() + size - 1) / size * size
}

// Slots yields the slots of a round whose numbers are at least from, apart from those of
// withdrawn entrants.
//
// The first game of every table comes first, then the second game of every table, and so
// on. That is the best order to play them: all entrants advance together, and
// neighbouring slots seldom share one.
func (t *Tournament) Slots(draw Draw, withdrawn map[int]bool, from int) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		tables := t.tables(draw)
		firstNumber := t.firstNumber(draw)
		firstGame := (draw.Round - 1) * t.gamesInRound()
		for i := max(0, from-firstNumber); i < len(tables)*t.gamesAtTable(); i++ {
			table, n := tables[i%len(tables)], i/len(tables)
			if anyWithdrawn(table, withdrawn) {
				continue
			}
			if !yield(Slot{Number: firstNumber + i, Entrants: table.rotated(n), Game: firstGame + n}) {
				return
			}
		}
	}
}

// CountSlots returns how many slots Slots yields, without listing them.
func (t *Tournament) CountSlots(draw Draw, withdrawn map[int]bool, from int) int {
	tables := t.tables(draw)
	skipped := max(0, from-t.firstNumber(draw))
	count := 0
	for i, table := range tables {
		if anyWithdrawn(table, withdrawn) {
			continue
		}
		skippedGames := skipped / len(tables)
		if i < skipped%len(tables) {
			skippedGames++
		}
		count += max(0, t.gamesAtTable()-skippedGames)
	}
	return count
}

// firstNumber returns the number of a round's first slot.
func (t *Tournament) firstNumber(draw Draw) int { return (draw.Round-1)*t.RoundSize() + 1 }

func anyWithdrawn(entrants []int, withdrawn map[int]bool) bool {
	return slices.ContainsFunc(entrants, func(entrant int) bool { return withdrawn[entrant] })
}
