// Package tournament says what a tournament plays and how it stands. It plays and
// stores nothing: apart from Read, all is a pure function of a definition that has
// passed Validate, and of the results so far.
package tournament

import (
	"iter"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// The formats.
const (
	RoundRobin = "round-robin" // everyone meets everyone
	Gauntlet   = "gauntlet"    // the challengers meet the rest
	Swiss      = "swiss"       // in each round, entrants with like scores meet
	Maps       = "maps"        // Belkan: everyone plays every map with every seed
)

// Slot is one match of a tournament.
type Slot struct {
	// Number is from 1 and unique in the tournament. Withdrawals leave gaps.
	Number int
	// Entrants are indexes into the definition's, in player order.
	Entrants []int
	// Game, from 0, chooses the opening or the map, and the seed.
	Game int
}

// Finished is a match that has a result.
type Finished struct {
	Slot
	Result *matchv1.Result
}

// Progress is what has happened in a tournament so far.
type Progress struct {
	Finished  []Finished   // in any order, each slot at most once
	Withdrawn map[int]bool // by entrant index
}

// Rounds returns the number of rounds. One must finish before the next is drawn.
func Rounds(d *refereev1.TournamentDefinition) int {
	if d.GetFormat() == Swiss {
		return int(d.GetRounds())
	}
	return 1
}

// Matches returns how many matches are played if nobody withdraws.
func Matches(d *refereev1.TournamentDefinition) int { return Rounds(d) * roundSize(d) }

func roundSize(d *refereev1.TournamentDefinition) int {
	n, each := len(d.GetEntrants()), int(d.GetGames())
	switch d.GetFormat() {
	case Maps:
		return n * len(d.GetMaps()) * len(d.GetSeeds())
	case Gauntlet:
		return int(d.GetChallengers()) * (n - int(d.GetChallengers())) * each
	case Swiss:
		return n / 2 * each
	default:
		return n * (n - 1) / 2 * each
	}
}

// RoundOf returns the round, from 1, that has the slot with a number.
func RoundOf(d *refereev1.TournamentDefinition, number int) int { return (number-1)/roundSize(d) + 1 }

// Draw fixes who meets in a round. With the definition it gives all the round's slots,
// so a caller can store it and list them a few at a time.
type Draw struct {
	Round int // from 1
	// Pairs are those of a Swiss round. In other formats the definition decides them.
	Pairs []Pair
}

// Round returns all the slots of a round, from 1. Results from this round and later
// ones are ignored.
func Round(d *refereev1.TournamentDefinition, round int, progress Progress) []Slot {
	earlier := NewTally(d, progress.Withdrawn)
	for _, match := range progress.Finished {
		if RoundOf(d, match.Number) < round {
			earlier.Add(match)
		}
	}
	return slices.Collect(Slots(d, earlier.Draw(round), progress.Withdrawn, 0))
}

// Slots yields the slots of a round whose numbers are at least from, apart from those of
// withdrawn entrants. They come by number, which is the best order to play them: all
// entrants advance together, and neighbouring slots seldom share one.
func Slots(d *refereev1.TournamentDefinition, draw Draw, withdrawn map[int]bool, from int) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		g := newGrid(d, draw)
		for i := max(0, from-g.firstNumber); i < g.meetings*g.games; i++ {
			game, meeting := i/g.meetings, i%g.meetings
			slot := Slot{Number: g.firstNumber + i, Entrants: g.entrants(meeting, game), Game: g.firstGame + game}
			if !anyWithdrawn(slot.Entrants, withdrawn) && !yield(slot) {
				return
			}
		}
	}
}

// CountSlots returns how many slots Slots yields, without listing them.
func CountSlots(d *refereev1.TournamentDefinition, draw Draw, withdrawn map[int]bool, from int) int {
	g := newGrid(d, draw)
	skipped := max(0, from-g.firstNumber)
	count := 0
	for meeting := range g.meetings {
		if anyWithdrawn(g.entrants(meeting, 0), withdrawn) {
			continue
		}
		skippedGames := skipped / g.meetings
		if meeting < skipped%g.meetings {
			skippedGames++
		}
		count += max(0, g.games-skippedGames)
	}
	return count
}

func anyWithdrawn(entrants []int, withdrawn map[int]bool) bool {
	return slices.ContainsFunc(entrants, func(entrant int) bool { return withdrawn[entrant] })
}

// grid lays a round's slots out: the first game of every meeting, then the second game
// of every meeting, and so on.
type grid struct {
	meetings, games        int
	firstNumber, firstGame int
	// entrants returns who plays a game of a meeting, in player order. Both count from 0.
	entrants func(meeting, game int) []int
}

func newGrid(d *refereev1.TournamentDefinition, draw Draw) grid {
	g := grid{firstNumber: (draw.Round-1)*roundSize(d) + 1}
	if d.GetFormat() == Maps {
		g.meetings = len(d.GetEntrants())
		g.games = len(d.GetMaps()) * len(d.GetSeeds())
		g.entrants = func(meeting, _ int) []int { return []int{meeting} }
		return g
	}
	pairs := meetings(d, draw)
	g.meetings = len(pairs)
	g.games = int(d.GetGames())
	g.firstGame = (draw.Round - 1) * gamesInRound(d)
	g.entrants = func(meeting, game int) []int {
		return []int{pairs[meeting][game%2], pairs[meeting][1-game%2]}
	}
	return g
}

// gamesInRound is even, so that each round begins with a new opening.
func gamesInRound(d *refereev1.TournamentDefinition) int { return (int(d.GetGames()) + 1) / 2 * 2 }

// Pair is two entrants who meet. The first is player 1 in their first game.
type Pair [2]int

// newPair shares out the sides evenly, which matters if the number of games is odd.
func newPair(a, b int) Pair {
	if (a < b) == ((a+b)%2 == 1) {
		return Pair{a, b}
	}
	return Pair{b, a}
}

func meetings(d *refereev1.TournamentDefinition, draw Draw) []Pair {
	var pairs []Pair
	n := len(d.GetEntrants())
	switch d.GetFormat() {
	case Swiss:
		return draw.Pairs
	case Gauntlet:
		challengers := int(d.GetChallengers())
		for shift := range n - challengers {
			for a := range challengers {
				pairs = append(pairs, newPair(a, challengers+(a+shift)%(n-challengers)))
			}
		}
	default:
		// The pairs whose indexes have one sum, modulo n, share no entrant.
		for sum := range n {
			for a := range n {
				if b := (sum - a + n) % n; a < b {
					pairs = append(pairs, newPair(a, b))
				}
			}
		}
	}
	return pairs
}

// Spec returns what a slot plays. Its map's rows are the definition's own.
func Spec(d *refereev1.TournamentDefinition, slot Slot) *matchv1.Spec {
	seat := func(i int) *matchv1.Seat {
		entrant := d.GetEntrants()[slot.Entrants[i]]
		return &matchv1.Seat{Name: entrant.GetName(), Agent: entrant.GetAgent(), Clock: d.GetClock(), Limits: d.GetLimits(), Access: accessOf(entrant)}
	}
	if d.GetFormat() != Maps {
		// PairedSpec swaps the sides in odd games, as Round has already done.
		return games.PairedSpec(d.GetSeed(), slot.Game, seat(slot.Game%2), seat(1-slot.Game%2))
	}
	terrain, seed := d.GetMaps()[mapOf(d, slot)], d.GetSeeds()[slot.Game/len(d.GetMaps())]
	spec := games.BelkanSpec(seed, belkan.Ruleset(d.GetRuleset()), terrain.GetName(), terrain.GetRows(), seat(0))
	spec.GetBelkan().Steps = d.GetSteps()
	return spec
}

func accessOf(e *refereev1.Entrant) *matchv1.Access {
	if e.GetToken() == "" && e.GetCa() == "" && e.GetDirectory() == "" {
		return nil
	}
	return &matchv1.Access{Token: e.GetToken(), Ca: e.GetCa(), Directory: e.GetDirectory()}
}

func mapOf(d *refereev1.TournamentDefinition, slot Slot) int { return slot.Game % len(d.GetMaps()) }
