package master

import (
	"context"
	"math/rand/v2"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// Lesson is a position of the prey, with what it proved to be worth a move later.
type Lesson struct {
	Signs Signs
	Worth float64
}

// Rehearse plays the prey against a foe with a taste for room, until the roles swap or
// it has no knight to spare. It returns the lessons of that game, for ./fit.
func Rehearse(weights Weights, seed uint32) (lessons []Lesson) {
	const (
		patience  = 0.98 // what a swap is worth a move later
		whimEvery = 4    // moves, so that bad positions are seen too
	)
	start, dice := knights.Start(), agent.NewRand(seed)
	e := newEngine(weights, dice, 1)
	e.foe = roomyFoe()
	s := e.prepare()
	s.limit(pace.Untimed(context.Background()), maxNodes)
	s.prey = true

	b := board.Of(&start)
	move, _ := s.bestHope(b, 1, 0, false)
	for move != (board.Move{}) && b.Left > 20 && (b.Victims() != 0 || b.Lead() == 0 && !hunts(b) && b.Own.Count() > 1) {
		handed, moves := b.After(move), b.Moves(new(board.Moves))
		if whim := b.After(moves[dice.IntN(len(moves))]); dice.IntN(whimEvery) == 0 && whim.Victims()|b.Victims() == 0 {
			handed = whim
		}
		if handed.Over() {
			break
		}
		b = handed.After(e.foe.imitate(handed, dice))
		var best int
		move, best = s.bestHope(b, 1, 0, false)
		if handed.Victims() != 0 || handed.Lead() != 0 || !hunts(handed) {
			continue
		}
		// The mean over the foe's moves counts its attacks exactly. The quiet move that it
		// did make stands for them all in showing what our next move adds.
		worth := s.careless(handed, 1, 0)
		if b.Victims() == 0 {
			worth += best - s.promise(b, false)
		}
		lessons = append(lessons, Lesson{signsOf(handed.Turned()), patience * float64(min(worth, hunting))})
	}
	return lessons
}

// roomyFoe is the profile of a foe with a taste for room.
func roomyFoe() profile {
	return profile{quiet: mixture{anyMove: whole, roomyMove: 15 * whole}, capturing: mixture{anyMove: whole}}
}

// imitate returns a move picked as the foe would pick it.
func (p *profile) imitate(b board.Board, dice *rand.Rand) board.Move {
	var shares perMove
	moves, total := carelessMoves(b, new(board.Moves)), 0
	p.expect(b, moves, p.place, &shares)
	var picked board.Move
	for place, m := range moves {
		if total += shares[place]; dice.IntN(total) < shares[place] {
			picked = m
		}
	}
	return picked
}
