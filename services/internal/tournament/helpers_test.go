package tournament_test

import (
	"slices"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

func catalog() game.Catalog { return append(builtin.Catalog(), gametest.Catalog()...) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(d *definition) *tournament.Tournament { return must(tournament.Open(catalog(), d)) }

func reportOf(s *refereev1.Standings) tournament.Report {
	return must(tournament.NewReport(catalog(), s))
}

// history is what has happened in a tournament so far.
type history struct {
	Finished  []tournament.Finished // in any order
	Withdrawn map[int]bool
}

func roundOf(d *definition, number int) int { return (number-1)/open(d).RoundSize() + 1 }

// tallyOf adds up the matches whose numbers are at most last.
func tallyOf(t *tournament.Tournament, past history, last int) *tournament.Tally {
	tally := t.NewTally(past.Withdrawn)
	byNumber := func(a, b tournament.Finished) int { return a.Number - b.Number }
	for _, match := range slices.SortedFunc(slices.Values(past.Finished), byNumber) {
		if match.Number <= last {
			tally.Add(match)
		}
	}
	return tally
}

// slotsOf draws a round from the results of the earlier ones, and returns its slots.
func slotsOf(d *definition, round int, past history) []tournament.Slot {
	t := open(d)
	draw := tallyOf(t, past, (round-1)*t.RoundSize()).Draw(round)
	return slices.Collect(t.Slots(draw, past.Withdrawn, 0))
}

func standingsOf(d *definition, past history) *refereev1.Standings {
	t := open(d)
	return tallyOf(t, past, t.Matches()).Standings()
}
