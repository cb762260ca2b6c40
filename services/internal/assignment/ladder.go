package assignment

import (
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// ladderRounds is few, since a ladder is played again whenever a submission changes.
const ladderRounds = 5

// Ladder returns a tournament for a leaderboard, or nil if the game has one seat. It has
// the assignment's clock and limits and nothing hidden. Its points only give the order.
func (a *Assignment) Ladder() *Tournament {
	if a.Game == games.Belkan {
		return nil
	}
	ladder := &Tournament{Points: maxPoints}
	if a.Tournament != nil {
		ladder.seat = a.Tournament.seat
	} else {
		match := a.Cases[0].Matches[0]
		ladder.seat = match.spec.GetSeats()[match.Seat]
	}
	ladder.definition = &refereev1.TournamentDefinition{
		Name: "Ladder", Game: a.Game, Clock: ladder.seat.GetClock(), Format: tournament.Swiss, Rounds: ladderRounds, Games: 2, Seed: 1,
	}
	return ladder
}
