package gradequeue

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// maxJobs is how many submissions are graded at once, each with matchesPerJob on the
	// workers' queue. Half the places are kept for visible cases, which someone waits for.
	maxJobs       = 16
	matchesPerJob = 4
	// maxStalled bounds the jobs that give up their place, as no worker can play them.
	// A party may have one such, so that it can send its agent in another language.
	maxStalled = 64
)

// slot names a mark.
type slot struct{ submission, revision uint32 }

func slotOf(j store.Job) slot { return slot{j.Submission, j.Revision} }

// party is a student, or a team.
type party struct {
	course, author uint32
	team           string
}

func partyOf(j store.Job) party {
	if j.Team != "" {
		return party{course: j.Course, team: j.Team}
	}
	return party{course: j.Course, author: j.Author}
}

// urgency is 0 for visible cases, 1 for hidden ones and 2 for a regrade.
func urgency(j store.Job) int {
	switch {
	case j.Regrade:
		return 2
	case j.State == store.Visible:
		return 1
	}
	return 0
}

// turns picks the next jobs. Each party runs at most one job with visible cases and one
// other at a time, and those who have waited longest since their last turn go first.
type turns struct {
	last  map[party]int
	count int
}

// lane is where a party runs one job.
type lane struct {
	party
	urgent bool
}

func laneOf(j store.Job) lane { return lane{partyOf(j), urgency(j) == 0} }

// choose returns the jobs to begin, of those that are waiting, beside those that run.
func (t *turns) choose(waiting []store.Job, running []Progress) (chosen []store.Job) {
	begun, busy, hasStalled := map[slot]bool{}, map[lane]bool{}, map[party]bool{}
	places, background := 0, 0
	takePlace := func(j store.Job) {
		busy[laneOf(j)] = true
		places++
		if urgency(j) > 0 {
			background++
		}
	}
	for _, p := range running {
		begun[slotOf(p.job)] = true
		switch {
		case p.Stalled == "":
			takePlace(p.job)
		case hasStalled[partyOf(p.job)]: // A second stalled job holds up its own party alone.
			busy[laneOf(p.job)] = true
		default:
			hasStalled[partyOf(p.job)] = true
		}
	}
	slices.SortStableFunc(waiting, func(a, b store.Job) int {
		return cmp.Or(urgency(a)-urgency(b), t.last[partyOf(a)]-t.last[partyOf(b)])
	})
	for _, j := range waiting {
		full := places >= maxJobs || len(running)+len(chosen) >= maxJobs+maxStalled
		if full || urgency(j) > 0 && background >= maxJobs/2 {
			break
		}
		if begun[slotOf(j)] || busy[laneOf(j)] {
			continue
		}
		takePlace(j)
		t.count++
		t.last[partyOf(j)] = t.count
		chosen = append(chosen, j)
	}
	return chosen
}

// stillGrading returns the assignments with a job that will end without anyone's help.
// That leaves out jobs that are stalled, and those that cannot begin because of them.
func stillGrading(ungraded []store.Job, running []Progress) map[uint32]bool {
	begun, stalled, stallsOf := map[slot]bool{}, map[slot]bool{}, map[party]int{}
	for _, p := range running {
		begun[slotOf(p.job)] = true
		if p.Stalled != "" {
			stalled[slotOf(p.job)] = true
			stallsOf[partyOf(p.job)]++
		}
	}
	assignments := map[uint32]bool{}
	for _, j := range ungraded {
		noRoom := stallsOf[partyOf(j)] > 1 || len(stalled) >= maxJobs+maxStalled
		if !stalled[slotOf(j)] && (begun[slotOf(j)] || !noRoom) {
			assignments[j.Assignment] = true
		}
	}
	return assignments
}
