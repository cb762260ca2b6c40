package assignment

import (
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// Matches returns the matches that a submission plays, each once.
func (a *Assignment) Matches() []Match {
	var matches []Match
	seen := map[[32]byte]bool{}
	for _, c := range a.Cases {
		for _, match := range c.Matches {
			if digest := Digest(match.spec); !seen[digest] {
				seen[digest] = true
				matches = append(matches, match)
			}
		}
	}
	return matches
}

// LongestTime returns how long a submission that uses all the time it may would spend
// building, starting and thinking, apart from the tournament.
func (a *Assignment) LongestTime() time.Duration {
	var build time.Duration
	var all, longest float64
	for _, match := range a.Matches() {
		perSeat := thinkingAllowed(a.Kind.Info(), match.Facts(), match.Clock())
		allowed := perSeat * float64(len(match.openSeats))
		all += allowed
		longest = max(longest, allowed+match.Clock().GetStartupSeconds())
		build = sandbox.BuildTime(match.spec.GetSeats()[match.openSeats[0]].GetLimits())
	}
	if a.Budget > 0 { // a match that begins within it is played to its end
		all = min(all, a.Budget.Seconds()+longest)
	}
	const century = 100 * 365 * 24 * 3600 // which a Duration can hold
	return build + seconds.Duration(min(all, century))
}

// LongestTournamentMatch returns the most that all its seats may think in one.
func (a *Assignment) LongestTournamentMatch() time.Duration {
	t := a.Tournament
	if t == nil {
		return 0
	}
	facts := t.kind.Describe(t.scenarios[0].Spec)
	return seconds.Duration(float64(t.Game().Seats) * thinkingAllowed(t.Game(), facts, t.definition.GetClock()))
}

// thinkingAllowed returns the seconds that a clock gives one seat in a whole match, if the
// seats share the turns evenly.
func thinkingAllowed(info game.Info, facts game.Facts, clock *matchv1.Clock) float64 {
	turns := float64(facts.MaxTurns) / float64(info.Seats)
	byMove := turns * clock.GetMoveSeconds()
	byBank := clock.GetBankSeconds() + turns*clock.GetIncrementSeconds()
	if byMove == 0 || byBank == 0 { // a limit of 0 does not apply
		return max(byMove, byBank)
	}
	return min(byMove, byBank)
}
