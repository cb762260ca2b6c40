package world

import "math/rand/v2"

// Dice is a random number generator, and a world's only source of randomness.
type Dice interface {
	// Next returns a number below 2^31.
	Next() uint32
}

// CourseDice returns the outputs of glibc's rand() for a seed below 2^31, so that
// the world is the one that the course's engine makes. An agent can recover the
// seed from what it sees: use SecretDice where that matters.
func CourseDice(seed uint32) Dice {
	d := &courseDice{at: 3}
	d.recent[0] = max(seed, 1)
	for i := 1; i < len(d.recent); i++ {
		d.recent[i] = uint32(16807 * uint64(d.recent[i-1]) % (1<<31 - 1))
	}
	for range 310 {
		d.Next()
	}
	return d
}

// courseDice is the lagged Fibonacci generator r[i] = r[i-31] + r[i-3].
type courseDice struct {
	recent [31]uint32 // r[i] is at i mod 31
	at     int
}

func (d *courseDice) Next() uint32 {
	d.recent[d.at] += d.recent[(d.at+28)%31]
	next := d.recent[d.at] >> 1
	d.at = (d.at + 1) % 31
	return next
}

// SecretDice returns a generator that cannot be predicted without the key. It yields the top 31
// bits of each 64-bit output of ChaCha8.
func SecretDice(key [32]byte) Dice { return secretDice{rand.NewChaCha8(key)} }

type secretDice struct{ source *rand.ChaCha8 }

func (d secretDice) Next() uint32 { return uint32(d.source.Uint64() >> 33) }

// randomBelow returns a random number from 0 to n-1.
func (w *World) randomBelow(n int) int { return int(uint64(w.dice.Next()) * uint64(n) >> 31) }
