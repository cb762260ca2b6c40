package assignment

import (
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// ladderRounds is few, since a ladder is played again whenever a submission changes.
const ladderRounds = 5

// Ladder returns a tournament for a leaderboard, or nil if the game has no rivals. It has
// the assignment's settings, clock and limits, and nothing hidden. Its points only give
// the order.
func (a *Assignment) Ladder() *Tournament { return a.ladder }

// planLadder makes the ladder from the settings at the top of the visible part.
func (p part) planLadder() error {
	if p.info.Mode != game.Versus {
		return nil
	}
	scenarios, err := p.planScenarios(false, "ladder.") // the file has no such key
	if err != nil {
		return err
	}
	p.ladder = p.newTournament("Ladder", maxPoints, scenarios)
	d := p.ladder.definition
	d.Format = tournament.Swiss
	d.Rounds = ladderRounds
	d.Games = uint32(p.info.Seats)
	return nil
}
