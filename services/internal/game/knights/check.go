package knights

import (
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/author/agentcheck"
)

// Situations implements agentcheck.SituationGame. An agent plays the opening as player 2.
// Then, as player 1, it plays the last move of a game with one knight left, in a corner.
func (Kind) Situations() ([]agentcheck.Situation, error) {
	board := [64]rules.ID{0: 111, 27: 203, 63: 214}
	lastMove, err := rules.NewPosition(board, rules.PlyLimit-1)
	if err != nil {
		return nil, err
	}
	const moveSeconds = 1 // less than in a match, to keep the check short
	opening := agentcheck.Situation{
		Game:         instance{knightsgame.From(rules.Start())},
		Seat:         2,
		Turns:        2,
		Clock:        &agentv1.TimeControl{MoveSeconds: moveSeconds},
		RejectedTurn: 2,
		TurnSeconds:  moveSeconds,
		ExampleMove:  `"knights":{"knight_id":200,"movement":3}`,
	}
	ending := opening
	ending.Game = instance{knightsgame.From(lastMove)}
	ending.Seat = 1
	ending.Turns = 1
	ending.RejectedTurn = 0
	return []agentcheck.Situation{opening, ending}, nil
}
