package knights

import "github.com/palestra-arena/palestra/services/internal/author/starter"

// StarterGuide implements starter.Game.
func (Kind) StarterGuide() starter.Guide {
	return starter.Guide{
		Title:          "the knight game",
		PlayArguments:  []string{"greedy", "greedy --games 10"},
		DebugArguments: "random --seed 3",
		Advice:         starterAdvice,
	}
}

const starterAdvice = `
Each side has 16 knights, and a capture is a point. Whoever has more points after 200 plies wins, as
does whoever takes all 16. A move has 5 seconds.

- Search deeper. Alpha-beta pruning, with captures tried first, makes room for that.
- Deepen one ply at a time, and stop before the time is up.
- Improve ` + "`evaluate`" + `: a knight in the middle reaches more squares than one on the edge.`
