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
// A roster import never makes it time to play a released tournament again, whether it drops a student or brings one
// back.
func (s *Sheet) Contenders(now time.Time) []store.Submission {
	if s.Rubric.Tournament == nil || now.Before(s.Due) || s.Tournament.Cause != "" {
		return nil
	}
	contenders := s.each(s.Counted)
	isNew := func(sub store.Submission) bool { return s.awaitsTournament(sub) && !s.missedTournament(sub) }
	if slices.ContainsFunc(contenders, isNew) || s.hasSupersededEntrant() {
		return contenders
	}
	return nil
}

// hasSupersededEntrant reports whether the class tournament was played with a submission that counts for nobody.
func (s *Sheet) hasSupersededEntrant() bool {
	counts := map[uint32]bool{}
	for _, m := range s.Everyone {
		counted, submitted := s.Counted(m)
		if submitted && counted.State != store.Graded {
			return false // it is not yet known what will count
		}
		counts[counted.ID] = true
	}
	return slices.ContainsFunc(s.Submissions, func(sub store.Submission) bool {
		_, played := s.Tournament.Cases[sub.ID]
		return played && !counts[sub.ID]
	})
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
