package gamecheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// minMatchesToWin is how many matches it takes before a seat that has won none looks wrong.
const minMatchesToWin = 8

// judgeSeats looks for the signs of a game that does not pass the turn on, or counts seats from 0.
// Such a game breaks no rule of the protocol, but its results are wrong.
func (c *checker) judgeSeats() {
	least, most := c.Kind.Info().SeatRange()
	if most == 1 {
		return
	}
	moves, wins := make([]int, most+1), make([]int, most+1) // by seat; wins[0] counts the draws
	for _, record := range c.records {
		wins[record.Result.GetWinner()]++
		for _, step := range record.Steps(0) {
			moves[step.GetSeat()]++
		}
	}
	if idle := 1 + slices.Index(moves[1:], 0); idle > 0 {
		c.report.Warn("seats", fmt.Sprintf("seat %d never moved", idle), "pass the turn on with to_act after a move")
		return
	}
	if c.Kind.Info().Mode != game.Versus {
		return
	}
	var tally []string
	for seat := 1; seat <= most; seat++ {
		tally = append(tally, fmt.Sprintf("seat %d won %d", seat, wins[seat]))
	}
	outcomes := fmt.Sprintf("%s, and nobody won %d", strings.Join(tally, ", "), wins[0])
	if len(c.records) >= minMatchesToWin && wins[least] == 0 && wins[0] > 0 && wins[1] > 0 {
		c.report.Warn("seats", outcomes, "check who is named the winner: seats count from 1, and 0 is a draw")
		return
	}
	c.report.Pass("seats", outcomes)
}
