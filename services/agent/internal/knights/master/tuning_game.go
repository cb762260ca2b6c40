package master

import (
	"context"
	"math"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// PlayTuningGame plays one game for cmd/tune, from a random opening, against the careless opponent: the model of
// the course's `basic` controller. The engine is player 2 if the seed is even. It returns the engine's
// points, from 0 to 1.
func PlayTuningGame(weights Weights, nodes int, seed uint32) float64 {
	const (
		openingPlies = 4
		escapeRate   = 0.975 // of a careless prey, each ply
	)
	start, rng := knights.Start(), agent.NewRand(seed)
	e := newEngine(weights, agent.NewRand(^seed), 1)
	b, ours := board.Of(&start), seed%2 == 0
	for ; !b.Over(); ours = !ours {
		var buffer board.Moves
		moves := carelessMoves(b, &buffer)
		switch _, chasing := chaseOf(b); {
		case knights.PlyLimit-b.Left < openingPlies:
			moves = b.Moves(&buffer)
		case ours && chasing: // no weight affects a chase, so return its expected result
			return (2 - math.Pow(escapeRate, float64(b.Left))) / 2
		case ours:
			move, _ := e.think(b, pace.Untimed(context.Background()), nodes)
			moves = append(moves[:0], move)
		case b.Victims() != 0 && rng.IntN(2) == 0:
			moves = moves[:1]
		}
		b = b.After(moves[rng.IntN(len(moves))])
	}
	switch {
	case b.Lead() == 0:
		return 0.5
	case (b.Lead() > 0) == ours:
		return 1
	default:
		return 0
	}
}
