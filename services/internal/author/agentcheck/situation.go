package agentcheck

import (
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// situation is a short match.
type situation struct {
	game  referee.Game
	seat  int
	turns int
	clock *agentv1.TimeControl
	// rejected is the turn on which a good action is rejected all the same, or 0.
	rejected uint32
	// pace is the seconds that a turn may take on average under the course's clock.
	pace float64
	// example is the inside of a well-formed action.
	example string
}

// situations returns the matches to play in a game.
func situations(game string) ([]situation, error) {
	if game == games.Knights {
		return knightsSituations()
	}
	terrain, err := maps.Load(maps.Default)
	if err != nil {
		return nil, err
	}
	world, err := games.New(games.BelkanSpec(1, belkan.Missions, terrain.Name, terrain.Rows, &matchv1.Seat{}))
	const bank = 300
	return []situation{{
		game: world, seat: 1, turns: 300, rejected: 2, clock: &agentv1.TimeControl{BankSeconds: bank}, pace: bank / float64(belkan.Steps),
		example: `"belkan":{"action":"forward"}`,
	}}, err
}

// knightsSituations are the opening as player 2, and then as player 1 the last move of a
// game, with one knight left, in a corner. An agent is told that it has a second a move,
// to keep the check short.
func knightsSituations() ([]situation, error) {
	var board [64]knights.ID
	board[0], board[27], board[63] = 111, 203, 214
	ending, err := knights.NewPosition(board, knights.PlyLimit-1)
	clock := &agentv1.TimeControl{MoveSeconds: 1}
	const example = `"knights":{"knight_id":200,"movement":3}`
	return []situation{
		{game: knightsgame.From(knights.Start()), seat: 2, turns: 2, rejected: 2, clock: clock, pace: 1, example: example},
		{game: knightsgame.From(ending), seat: 1, turns: 1, clock: clock, pace: 1, example: example},
	}, err
}

// advance plays the opponent's part, and reports whether the agent is then to act.
func (s situation) advance() (bool, error) {
	for s.game.ToAct() != 0 && s.game.ToAct() != s.seat {
		var seen agentv1.Observation
		s.game.Observe(&seen)
		if err := s.game.Apply(&agentv1.Action{Move: &agentv1.Action_Knights{Knights: seen.GetKnights().GetLegalMoves()[0]}}); err != nil {
			return false, err
		}
	}
	return s.game.ToAct() != 0, nil
}
