// Package knightsgame is the knight game as a referee.Game.
package knightsgame

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
)

// Name is the game's name in the protocol.
const Name = "knights"

// Game is one knight game. Seat 1 is player 1.
type Game struct {
	position knights.Position
	last     knights.Move
}

// New returns a game with its opening played.
func New(setup *matchv1.KnightsSetup) (*Game, error) {
	g := From(knights.Start())
	for i, move := range setup.GetOpening() {
		if err := g.play(move); err != nil {
			return nil, fmt.Errorf("move %d of the opening: %w", i+1, err)
		}
	}
	if g.position.Over() {
		return nil, errors.New("the opening leaves nothing to play")
	}
	return g, nil
}

// From returns a game that goes on from a position.
func From(position knights.Position) *Game { return &Game{position: position} }

// Position returns the position as it stands.
func (g *Game) Position() knights.Position { return g.position }

// Name implements referee.Game.
func (*Game) Name() string { return Name }

// Revision implements referee.Game.
func (*Game) Revision() uint32 { return 1 }

// Seats implements referee.Game.
func (*Game) Seats() int { return 2 }

// Brief implements referee.Game.
func (*Game) Brief(start *agentv1.Start) {
	start.Rules = &agentv1.Start_Knights{Knights: &agentv1.KnightsRules{PlyLimit: knights.PlyLimit}}
}

// ToAct implements referee.Game.
func (g *Game) ToAct() int {
	if g.position.Over() {
		return 0
	}
	return int(g.position.ToMove())
}

// Observe implements referee.Game.
func (g *Game) Observe(observation *agentv1.Observation) {
	view := knightswire.View(&g.position)
	if g.last != (knights.Move{}) {
		view.LastMove = knightswire.Message(g.last)
	}
	observation.View = &agentv1.Observation_Knights{Knights: view}
}

// Apply implements referee.Game.
func (g *Game) Apply(action *agentv1.Action) error {
	if action.GetKnights() == nil {
		return referee.Refuse("this match is knights, and the action has no knights move")
	}
	if err := g.play(action.GetKnights()); err != nil {
		return &referee.Refusal{Reason: err.Error()}
	}
	return nil
}

func (g *Game) play(message *agentv1.KnightsMove) error {
	move := knightswire.Move(message)
	if err := g.position.Check(move); err != nil {
		return err
	}
	g.position.Apply(move)
	g.last = move
	return nil
}

// Played implements referee.Game.
func (g *Game) Played() *agentv1.Action {
	return &agentv1.Action{Move: &agentv1.Action_Knights{Knights: knightswire.Message(g.last)}}
}

// Annotate implements referee.Game. A knight move reports nothing beside itself.
func (*Game) Annotate(*agentv1.Action) {}

// Check implements referee.Game.
func (g *Game) Check() uint32 {
	var board [64]byte
	for s := range board {
		board[s] = byte(g.position.At(knights.Square(s)))
	}
	return crc32.ChecksumIEEE(board[:])
}

// Result implements referee.Game. An agent that fails loses, whatever the score.
func (g *Game) Result(failed []bool) *matchv1.Result {
	result := &matchv1.Result{Steps: uint32(g.position.Ply()), Ending: "ply_limit", Winner: uint32(g.position.Leader())}
	if slices.Contains(failed, true) {
		result.Ending = referee.EndingForfeit
		result.Winner = uint32(slices.Index(failed, false) + 1)
	} else if g.position.Wipeout() {
		result.Ending = "wipeout"
	}
	for i := range failed {
		outcome := referee.OutcomeLoss
		if result.GetWinner() == uint32(i+1) {
			outcome = referee.OutcomeWin
		} else if result.GetWinner() == 0 && !failed[i] {
			outcome = referee.OutcomeDraw
		}
		result.Seats = append(result.Seats, &matchv1.SeatResult{
			Outcome: outcome,
			Metrics: map[string]float64{"captures": float64(g.position.Captures(knights.Player(i + 1)))},
		})
	}
	return result
}
