package board

import "github.com/palestra-arena/palestra/referee/knights"

// The squares outside the outer columns, which are lettered as in chess. They keep a
// shifted bitboard from wrapping round an edge.
const (
	notA  = 0xfefefefefefefefe
	notAB = 0xfcfcfcfcfcfcfcfc
	notH  = 0x7f7f7f7f7f7f7f7f
	notGH = 0x3f3f3f3f3f3f3f3f
)

// Reach returns the squares that any of the given knights attacks.
func Reach(set knights.Bitboard) knights.Bitboard {
	one := set>>1&notH | set<<1&notA
	two := set>>2&notGH | set<<2&notAB
	return one<<16 | one>>16 | two<<8 | two>>8
}

// Cover holds the squares that at least one, two and three knights of a side attack.
type Cover struct{ Once, Twice, Thrice knights.Bitboard }

// CoverOf counts the attacks of a set of knights on all squares at once.
func CoverOf(set knights.Bitboard) Cover {
	west := set >> 1 & notH
	east := set << 1 & notA
	farWest := set >> 2 & notGH
	farEast := set << 2 & notAB
	return Cover{Once: west << 16}.add(west >> 16).add(east << 16).add(east >> 16).
		add(farWest << 8).add(farWest >> 8).add(farEast << 8).add(farEast >> 8)
}

func (c Cover) add(attacked knights.Bitboard) Cover {
	return Cover{Once: c.Once | attacked, Twice: c.Twice | c.Once&attacked, Thrice: c.Thrice | c.Twice&attacked}
}

// Outnumbers returns the squares that c attacks more often than other does, counting
// up to three.
func (c Cover) Outnumbers(other Cover) knights.Bitboard {
	return c.Once&^other.Once | c.Twice&^other.Twice | c.Thrice&^other.Thrice
}
