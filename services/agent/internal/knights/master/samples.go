package master

import (
	"context"
	"math/rand/v2"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// Sample is a training example: the features of a position of the prey, and its value one move later.
type Sample struct {
	Features Features
	Value    float64
}

// CollectSamples plays one game as the prey, against an opponent that prefers mobility. It stops when the
// roles swap or the prey has one knight left. It returns the game's samples, for cmd/fit.
func CollectSamples(weights Weights, seed uint32) (samples []Sample) {
	const (
		discountFactor = 0.98 // the discount factor for each move
		exploreEvery   = 4    // about one move in this many is random, so that bad positions are sampled too
	)
	start, rng := knights.Start(), agent.NewRand(seed)
	e := newEngine(weights, rng, 1)
	e.foe = mobilityFoe()
	s := e.prepare()
	s.limit(pace.Untimed(context.Background()), maxNodes)
	s.prey = true

	b := board.Of(&start)
	move, _ := s.bestChoice(b, 1, 0, false)
	inPlay := func(b board.Board) bool {
		stillPrey := b.Lead() == 0 && !hunts(b) && b.Own.Count() > 1
		return b.Left > 20 && (b.Victims() != 0 || stillPrey)
	}
	for move != (board.Move{}) && inPlay(b) {
		afterOwnMove := b.After(move)
		moves := b.Moves(new(board.Moves))
		afterRandomMove := b.After(moves[rng.IntN(len(moves))])
		if rng.IntN(exploreEvery) == 0 && afterRandomMove.Victims()|b.Victims() == 0 {
			afterOwnMove = afterRandomMove
		}
		if afterOwnMove.Over() {
			break
		}
		b = afterOwnMove.After(e.foe.sampleMove(afterOwnMove, rng))
		var best int
		move, best = s.bestChoice(b, 1, 0, false)
		if afterOwnMove.Victims() != 0 || afterOwnMove.Lead() != 0 || !hunts(afterOwnMove) {
			continue
		}
		// The mean over the foe's moves is exact for its attacks. For its quiet moves, the one that it
		// played is used to estimate how much the next move adds.
		worth := s.chanceNode(afterOwnMove, 1, 0)
		if b.Victims() == 0 {
			worth += best - s.heuristic(b, false)
		}
		samples = append(
			samples,
			Sample{
				Features: featuresOf(afterOwnMove.Turned()),
				Value:    discountFactor * float64(min(worth, hunterValue)),
			},
		)
	}
	return samples
}

// mobilityFoe returns the model of an opponent that prefers mobility.
func mobilityFoe() opponentModel {
	return opponentModel{
		quiet:     mixture{anyMove: probabilityOne, mobilityMove: 15 * probabilityOne},
		capturing: mixture{anyMove: probabilityOne},
	}
}

// sampleMove returns a move picked as the foe would pick it.
func (p *opponentModel) sampleMove(b board.Board, rng *rand.Rand) board.Move {
	var shares perMove
	moves, total := carelessMoves(b, new(board.Moves)), 0
	p.expect(b, moves, p.place, &shares)
	var picked board.Move
	for place, m := range moves {
		total += shares[place]
		if rng.IntN(total) < shares[place] {
			picked = m
		}
	}
	return picked
}
