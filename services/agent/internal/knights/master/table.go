package master

import (
	"math/bits"
	"sync/atomic"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A table has from 2^minTableBits to 2^maxTableBits slots: 4 KiB to 16 MiB.
const (
	minTableBits = 8
	maxTableBits = 20
)

// bound says on which sides an entry's score limits the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// entry is what a search found out about a position.
type entry struct {
	move         board.Move
	bound        bound
	depth, score int
}

// table is the transposition table. Threads share it without locks: a slot holds its
// data and its key xor its data, so a torn write matches no key.
type table []struct{ check, data atomic.Uint64 }

// fit returns t if it is large enough for a search of so many nodes, or else a new table.
func (t table) fit(nodes int) table {
	if size := 1 << min(max(bits.Len(uint(nodes/8)), minTableBits), maxTableBits); size > len(t) {
		return make(table, size)
	}
	return t
}

// hash includes the plies left, since the same knights are worth more or less as the
// limit nears. So scores need no adjusting, and no line of play repeats a position.
func hash(b board.Board) uint64 {
	return mix(mix(uint64(b.Own)+uint64(b.Left)*0x9e3779b97f4a7c15) ^ uint64(b.Foe))
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return high ^ low
}

func (t table) load(key uint64) (entry, bool) {
	slot := &t[key&uint64(len(t)-1)]
	data := slot.data.Load()
	if slot.check.Load()^data != key {
		return entry{}, false
	}
	return entry{
		move:  board.Move{From: knights.Square(data), To: knights.Square(data >> 8)},
		bound: bound(data >> 16), depth: int(uint8(data >> 24)), score: int(int32(data >> 32)),
	}, true
}

func (t table) store(key uint64, e entry) {
	data := uint64(e.move.From) | uint64(e.move.To)<<8 | uint64(e.bound)<<16 | uint64(e.depth)<<24 | uint64(e.score)<<32
	slot := &t[key&uint64(len(t)-1)]
	slot.data.Store(data)
	slot.check.Store(key ^ data)
}
