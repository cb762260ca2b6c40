package belkan

import "github.com/palestra-arena/palestra/services/internal/author/starter"

// StarterGuide implements starter.Game.
func (Kind) StarterGuide() starter.Guide {
	return starter.Guide{
		Title:          "Belkan's worlds",
		PlayArguments:  []string{"", "--map lakes50 --seed 2"},
		DebugArguments: "--seed 3",
		Advice:         starterAdvice,
	}
}

const starterAdvice = `
A match has 20,000 steps and 300 seconds for all of them. You score for the part of the map that you
draw rightly on the sheet, and for each gift that you give to a king.

- Walk to a GPS point (` + "`K`" + `) as soon as one is in sight: nothing can be drawn until then.
- Head for the nearest unknown cell of the sheet, by breadth-first search.
- Pick up a gift, and give it to a king.
- With the shoes in hand you can cross forest, and with the bikini water. A key opens doors.`
