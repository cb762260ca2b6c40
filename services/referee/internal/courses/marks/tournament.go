package marks

import (
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// TournamentEntrants returns the submissions of the class tournament, if it is time to play that: the due time has passed,
// and it has not been played among the submissions that count.
//
// A released tournament is played again only for a new entrant, since that can move released marks. A roster
// import is not enough, whether it drops a student or brings one back. Nor is an entrant that counts for nobody.
func (c *Class) TournamentEntrants(now time.Time) []store.Submission {
	if c.Rubric.Tournament == nil || now.Before(c.Due) || c.Tournament.Cause != "" {
		return nil
	}
	entrants := c.playableOfEach(c.Counted)
	isNew := func(sub store.Submission) bool { return c.awaitsTournament(sub) && !c.missedTournament(sub) }
	if slices.ContainsFunc(entrants, isNew) {
		return entrants
	}
	if !c.isReleased() && len(c.supersededEntrants()) > 0 {
		return entrants
	}
	return nil
}

// isReleased reports whether students see this revision's marks. They never see those of a regrade.
func (c *Class) isReleased() bool { return c.Released && c.Revision == c.Live }

// StaleEntrants returns the submissions that count for nobody, and that stay in the released class
// tournament until a regrade.
func (c *Class) StaleEntrants(now time.Time) []store.Submission {
	if !c.isReleased() || c.TournamentEntrants(now) != nil {
		return nil
	}
	return c.supersededEntrants()
}

// supersededEntrants returns the submissions that played in the class tournament, and count for nobody.
// It returns none until it is known what will count.
func (c *Class) supersededEntrants() (superseded []store.Submission) {
	counts := map[uint32]bool{}
	for _, m := range c.Everyone {
		counted, submitted := c.Counted(m)
		if submitted && counted.State != store.Graded {
			return nil
		}
		counts[counted.ID] = true
	}
	for _, sub := range c.Submissions {
		if _, played := c.Tournament.Cases[sub.ID]; played && !counts[sub.ID] {
			superseded = append(superseded, sub)
		}
	}
	return superseded
}

// awaitsTournament reports whether a submission can take part in the class tournament, and has not yet.
func (c *Class) awaitsTournament(sub store.Submission) bool {
	_, played := c.Tournament.Cases[sub.ID]
	return c.Rubric.Tournament != nil && sub.Playable && !played
}

// missedTournament reports whether the released tournament was played while a submission's author was dropped.
func (c *Class) missedTournament(sub store.Submission) bool {
	return c.Released && sub.Withdrawn && len(c.Tournament.Cases) > 0 && c.awaitsTournament(sub)
}

// MissingFromTournament returns the students who have come back to the course, and whom the released tournament lacks.
func (c *Class) MissingFromTournament() (missing []store.Member) {
	for _, m := range c.Students {
		if counted, _ := c.Counted(m); c.missedTournament(counted) {
			missing = append(missing, m)
		}
	}
	return missing
}

// tournamentCase returns how a submission did in the class tournament, or nil if the assignment has none.
func (c *Class) tournamentCase(sub store.Submission) *grading.Case {
	if c.Rubric.Tournament == nil {
		return nil
	}
	ranked, played := c.Tournament.Cases[sub.ID]
	if !played {
		ranked = grading.Unranked(c.Rubric.Tournament)
		if sub.Playable {
			ranked.Explanation = "It is played after the due time."
		}
	}
	// Only the best submission takes part, so showing the case would tell of the hidden points.
	if c.Counts == Best && !c.Released {
		ranked.Hidden = true
	}
	return &ranked
}
