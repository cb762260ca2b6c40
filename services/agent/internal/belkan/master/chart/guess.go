package chart

import (
	"iter"
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Certain is the chance of a Guess that cannot be wrong.
const Certain = 1024

// Guess is the likeliest terrain of an unseen cell.
type Guess struct {
	Terrain belkan.Terrain
	Chance  int // out of Certain
}

const (
	terrains = "TSBAMPDK"
	// nearVote is the vote of a seen cell for the one beside it. It falls with distance.
	nearVote = 1200
	// commonVote is shared among the terrains by how common each is.
	commonVote = 160
)

// voter is the nearest seen cell in one direction.
type voter struct {
	terrain  uint8  // its place in terrains
	distance uint16 // 0 if there is none
}

// guesses yields a guess for every unseen cell that is stored, by index. Beyond the
// rim it is a precipice. Elsewhere the nearest seen cell in each of the four
// directions has a vote, and so has the chart as a whole.
func (c *Chart) guesses() iter.Seq2[int, Guess] {
	return func(yield func(int, Guess) bool) {
		extent := c.Extent()
		common := c.commonVotes()
		voters := c.voters()
		for cell := range c.stored.grown(-1).Cells() {
			i := c.Index(cell)
			if c.terrain[i] != belkan.Unknown {
				continue
			}
			guess := Guess{Terrain: belkan.Precipice, Chance: Certain}
			if extent.Contains(cell) {
				guess = countVotes(common, &voters[i])
			}
			if !yield(i, guess) {
				return
			}
		}
	}
}

func countVotes(votes [len(terrains)]int, voters *[4]voter) Guess {
	for _, w := range voters {
		if w.distance == 0 {
			continue
		}
		vote := nearVote / uint32(w.distance)
		if terrains[w.terrain] == byte(belkan.Wall) || terrains[w.terrain] == byte(belkan.Precipice) {
			vote /= 4 // they are thin, and say little of what is behind them
		}
		votes[w.terrain] += int(vote)
	}
	best, total := 0, 0
	for t, vote := range votes {
		total += vote
		if vote > votes[best] {
			best = t
		}
	}
	return Guess{Terrain: belkan.Terrain(terrains[best]), Chance: Certain * votes[best] / total}
}

func (c *Chart) commonVotes() (votes [len(terrains)]int) {
	var counts [256]int
	counts[belkan.Earth] = 1 // every life begins on it
	total := 1
	for _, cell := range c.seen {
		if c.land.Contains(cell) {
			counts[c.terrain[c.Index(cell)]]++
			total++
		}
	}
	for t := range votes {
		votes[t] = commonVote * counts[terrains[t]] / total
	}
	return votes
}

// voters finds each unseen cell's nearest seen cell in all four directions, in one sweep for each.
func (c *Chart) voters() [][4]voter {
	voters := make([][4]voter, len(c.terrain))
	width := c.stored.width()
	for h, stride := range c.Strides() {
		for n := width; n < len(c.terrain)-width; n++ {
			i := n
			if stride > 0 {
				i = len(c.terrain) - 1 - n
			}
			if c.terrain[i] != belkan.Unknown || c.uncertainty[i] == 0 {
				continue // seen, or on the ring
			}
			if t := c.terrain[i+stride]; t != belkan.Unknown {
				voters[i][h] = voter{terrain: uint8(strings.IndexByte(terrains, byte(t))), distance: 1}
			} else if w := voters[i+stride][h]; w.distance > 0 {
				voters[i][h] = voter{terrain: w.terrain, distance: w.distance + 1}
			}
		}
	}
	return voters
}

// Guesses yields a guess for every unseen cell of an anchored chart's sheet.
func (c *Chart) Guesses() iter.Seq2[belkan.Cell, Guess] {
	return func(yield func(belkan.Cell, Guess) bool) {
		c.store(c.limit)
		for i, guess := range c.guesses() {
			if !yield(c.Cell(i), guess) {
				return
			}
		}
	}
}
