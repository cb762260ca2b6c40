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

// witness is the nearest seen cell in one direction.
type witness struct {
	terrain  uint8  // its place in terrains
	distance uint16 // 0 if there is none
}

// guesses yields a guess for every unseen cell that is stored, by index. Beyond the
// rim it is a precipice. Elsewhere the nearest seen cell in each of the four
// directions has a vote, and so has the chart as a whole.
func (c *Chart) guesses() iter.Seq2[int, Guess] {
	return func(yield func(int, Guess) bool) {
		extent, common, witnesses := c.Extent(), c.commonVotes(), c.witnesses()
		for cell := range c.stored.grown(-1).Cells() {
			i := c.Index(cell)
			if c.terrain[i] != belkan.Unknown {
				continue
			}
			guess := Guess{belkan.Precipice, Certain}
			if extent.Contains(cell) {
				guess = elect(common, &witnesses[i])
			}
			if !yield(i, guess) {
				return
			}
		}
	}
}

func elect(votes [len(terrains)]int, witnesses *[4]witness) Guess {
	for _, w := range witnesses {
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
	return Guess{belkan.Terrain(terrains[best]), Certain * votes[best] / total}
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

// witnesses finds each unseen cell's four witnesses, in one sweep for each direction.
func (c *Chart) witnesses() [][4]witness {
	witnesses := make([][4]witness, len(c.terrain))
	width := c.stored.width()
	for h, stride := range c.Strides() {
		for n := width; n < len(c.terrain)-width; n++ {
			i := n
			if stride > 0 {
				i = len(c.terrain) - 1 - n
			}
			if c.terrain[i] != belkan.Unknown || c.doubt[i] == 0 {
				continue // seen, or on the ring
			}
			if t := c.terrain[i+stride]; t != belkan.Unknown {
				witnesses[i][h] = witness{uint8(strings.IndexByte(terrains, byte(t))), 1}
			} else if w := witnesses[i+stride][h]; w.distance > 0 {
				witnesses[i][h] = witness{w.terrain, w.distance + 1}
			}
		}
	}
	return witnesses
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
