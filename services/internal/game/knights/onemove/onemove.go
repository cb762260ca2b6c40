// Package onemove asks any agent for one knight move in any position, by playing a
// match that ends after it.
package onemove

import (
	"context"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
)

// Ask returns the move that a seat's agent makes in a position that is not over.
func Ask(ctx context.Context, r *runner.Runner, seat *matchv1.Seat, position knights.Position) (knights.Move, error) {
	g := &game{Game: knightsgame.From(position), player: uint32(position.ToMove())}
	record, err := r.PlayMatch(ctx, referee.Match{Spec: &matchv1.Spec{Seats: []*matchv1.Seat{seat}}, Game: g})
	if err != nil {
		return knights.Move{}, err
	}
	if result := record.Result.GetSeats()[0]; result.GetStatus() != referee.StatusOK {
		return knights.Move{}, fmt.Errorf("%s failed (%s): %s",
			result.GetAgent(), result.GetStatus(), result.GetCause())
	}
	return knightswire.Move(g.Played().GetKnights()), nil
}

// game is a knight game with one seat, which is told that it is the player to move.
type game struct {
	*knightsgame.Game
	player uint32
	moved  bool
}

func (*game) Seats() int { return 1 }

func (g *game) Brief(start *agentv1.Start) {
	g.Game.Brief(start)
	start.Seat = g.player
	start.Seats = 2
}

func (g *game) ToAct() int {
	if g.moved {
		return 0
	}
	return 1
}

func (g *game) Apply(action *agentv1.Action) error {
	err := g.Game.Apply(action)
	g.moved = err == nil
	return err
}

func (*game) Result([]bool) *matchv1.Result {
	return &matchv1.Result{Ending: "ply_limit", Seats: []*matchv1.SeatResult{{Outcome: referee.OutcomeNone}}}
}
