// Package tournament says what a tournament plays and how it stands. It plays and
// stores nothing: apart from Read, all is a pure function of a definition that has
// passed Validate, and of the results so far.
package tournament

import (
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

// Round returns the slots of a round, from 1, in the best order to play them: all
// entrants advance together, and neighbouring slots seldom share one. Results from
// this round and later ones are ignored.
func Round(d *refereev1.TournamentDefinition, round int, progress Progress) []Slot {
	var slots []Slot
	number := (round - 1) * roundSize(d)
	add := func(game int, entrants ...int) {
		number++
		for _, entrant := range entrants {
			if progress.Withdrawn[entrant] {
				return
			}
		}
		slots = append(slots, Slot{number, entrants, game})
	}

	if d.GetFormat() == Maps {
		for game := range len(d.GetMaps()) * len(d.GetSeeds()) {
			for entrant := range d.GetEntrants() {
				add(game, entrant)
			}
		}
		return slots
	}
	pairs := meetings(d, round, progress)
	for game := range int(d.GetGames()) {
		for _, p := range pairs {
			add((round-1)*gamesInRound(d)+game, p[game%2], p[1-game%2])
		}
	}
	return slots
}

// gamesInRound is even, so that each round begins with a new opening.
func gamesInRound(d *refereev1.TournamentDefinition) int { return (int(d.GetGames()) + 1) / 2 * 2 }

// pair is two entrants who meet. The first is player 1 in their first game.
type pair [2]int

// newPair shares out the sides evenly, which matters if the number of games is odd.
func newPair(a, b int) pair {
	if (a < b) == ((a+b)%2 == 1) {
		return pair{a, b}
	}
	return pair{b, a}
}

func meetings(d *refereev1.TournamentDefinition, round int, progress Progress) []pair {
	var pairs []pair
	n := len(d.GetEntrants())
	switch d.GetFormat() {
	case Swiss:
		return swissPairs(d, round, progress)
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
