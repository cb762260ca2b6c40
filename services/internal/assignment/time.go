package assignment

import (
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/sandbox"
)

// Matches returns the matches that a submission plays, each once.
func (a *Assignment) Matches() []Match {
	var matches []Match
	seen := map[[32]byte]bool{}
	for _, c := range a.Cases {
		for _, match := range c.Matches {
			if digest := Digest(match.spec); !seen[digest] {
				matches, seen[digest] = append(matches, match), true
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
		seat := match.spec.GetSeats()[match.Seat]
		allowed := thinkingAllowed(match.spec, seat.GetClock())
		all, longest = all+allowed, max(longest, allowed+seat.GetClock().GetStartupSeconds())
		build = sandbox.BuildTime(seat.GetLimits())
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
	switch {
	case t == nil:
		return 0
	case t.worlds != nil:
		return seconds.Duration(thinkingAllowed(t.worlds[0].spec, t.seat.GetClock()))
	}
	return seconds.Duration(2 * thinkingAllowed(nil, t.seat.GetClock()))
}

// thinkingAllowed returns the seconds that a clock gives one seat in a whole match.
func thinkingAllowed(spec *matchv1.Spec, clock *matchv1.Clock) float64 {
	turns := float64(knights.PlyLimit / 2)
	if belkan := spec.GetBelkan(); belkan != nil {
		turns = float64(belkan.GetSteps())
	}
	byMove, byBank := turns*clock.GetMoveSeconds(), clock.GetBankSeconds()+turns*clock.GetIncrementSeconds()
	if byMove == 0 || byBank == 0 {
		return byMove + byBank
	}
	return min(byMove, byBank)
}
