package agent

import (
	"context"

	sdk "github.com/palestra-arena/palestra/clients/go/agent"
)

// randomAgent joins the random players of single games into one agent that plays them all.
func randomAgent(players ...sdk.Definition) sdk.Definition {
	joined := sdk.Definition{Name: "random", Version: "1", Summary: "picks any legal action"}
	for _, player := range players {
		joined.Games = append(joined.Games, player.Games...)
	}
	joined.New = func(start sdk.Start) (sdk.Agent, error) {
		player, err := sdk.Find(players, "", start.Game)
		if err != nil {
			return nil, err
		}
		return player.New(start)
	}
	return joined
}

// randomListedMove defines the random player of every custom game that lists its legal moves.
func randomListedMove() sdk.Definition {
	return sdk.Definition{Games: []string{sdk.AnyGame}, New: func(start sdk.Start) (sdk.Agent, error) {
		return sdk.Func(func(_ context.Context, obs *sdk.Observation) sdk.Action {
			moves := obs.Custom.LegalMoves
			if len(moves) == 0 {
				return sdk.Action{Note: "the game lists no legal moves to pick from"}
			}
			return sdk.Action{Move: moves[start.Rand.IntN(len(moves))]}
		}), nil
	}}
}
