package marks

import (
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Contenders returns the submissions of the class tournament, if it is time to play that: the due time has passed,
// and it has not been played among the submissions that count.
//
// A released tournament is played again only for a new entrant, since that can move released marks. A roster
// import is not enough, whether it drops a student or brings one back. Nor is an entrant that counts for nobody.
func (s *Sheet) Contenders(now time.Time) []store.Submission {
	if s.Rubric.Tournament == nil || now.Before(s.Due) || s.Tournament.Cause != "" {
		return nil
	}
	contenders := s.each(s.Counted)
	isNew := func(sub store.Submission) bool { return s.awaitsTournament(sub) && !s.missedTournament(sub) }
	if slices.ContainsFunc(contenders, isNew) || (!s.isReleased() && len(s.supersededEntrants()) > 0) {
		return contenders
	}
	return nil
}

// isReleased reports whether students see this sheet's marks. They never see those of a regrade.
func (s *Sheet) isReleased() bool { return s.Released && s.Revision == s.Live }

// StaleEntrants returns the submissions that count for nobody, and that stay in the released class
// tournament until a regrade.
func (s *Sheet) StaleEntrants(now time.Time) []store.Submission {
	if !s.isReleased() || s.Contenders(now) != nil {
		return nil
	}
	return s.supersededEntrants()
}

// supersededEntrants returns the submissions that played in the class tournament, and count for nobody.
// It returns none until it is known what will count.
func (s *Sheet) supersededEntrants() (superseded []store.Submission) {
	counts := map[uint32]bool{}
	for _, m := range s.Everyone {
		counted, submitted := s.Counted(m)
		if submitted && counted.State != store.Graded {
			return nil
		}
		counts[counted.ID] = true
	}
	for _, sub := range s.Submissions {
		if _, played := s.Tournament.Cases[sub.ID]; played && !counts[sub.ID] {
			superseded = append(superseded, sub)
		}
	}
	return superseded
}

// awaitsTournament reports whether a submission can take part in the class tournament, and has not yet.
func (s *Sheet) awaitsTournament(sub store.Submission) bool {
	_, played := s.Tournament.Cases[sub.ID]
	return s.Rubric.Tournament != nil && sub.Playable && !played
}

// missedTournament reports whether the released tournament was played while a submission's author was dropped.
func (s *Sheet) missedTournament(sub store.Submission) bool {
	return s.Released && sub.Withdrawn && len(s.Tournament.Cases) > 0 && s.awaitsTournament(sub)
}

// Returners returns the students who have come back to the course, and whom the released tournament lacks.
func (s *Sheet) Returners() (returners []store.Member) {
	for _, m := range s.Students {
		if counted, _ := s.Counted(m); s.missedTournament(counted) {
			returners = append(returners, m)
		}
	}
	return returners
}

// tournamentCase returns how a submission did in the class tournament, or nil if the assignment has none.
func (s *Sheet) tournamentCase(sub store.Submission) *grading.Case {
	if s.Rubric.Tournament == nil {
		return nil
	}
	ranked, played := s.Tournament.Cases[sub.ID]
	if !played {
		ranked = grading.Unranked(s.Rubric.Tournament)
		if sub.Playable {
			ranked.Explanation = "It is played after the due time."
		}
	}
	// Only the best submission takes part, so showing the case would tell of the hidden points.
	if s.Counts == Best && !s.Released {
		ranked.Hidden = true
	}
	return &ranked
}
