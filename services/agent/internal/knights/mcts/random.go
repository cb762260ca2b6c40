package mcts

import (
	"math/bits"

	"github.com/palestra-arena/palestra/referee/knights"
)

// wyrand is the wyrand random number generator. Playouts need a number on every ply, and this is a few
// times faster than a call into math/rand.
type wyrand uint64

func (d *wyrand) next() uint64 {
	*d += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*d), uint64(*d)^0xe7037ed1a0b428db)
	return high ^ low
}

// below returns a number from 0 to n-1.
func (d *wyrand) below(n int) int {
	high, _ := bits.Mul64(d.next(), uint64(n))
	return int(high)
}

// pick returns one square of a set that is not empty.
func (d *wyrand) pick(set knights.Bitboard) knights.Square {
	for range d.below(set.Count()) {
		set &= set - 1
	}
	return set.First()
}
