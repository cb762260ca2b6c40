package agent

import (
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
