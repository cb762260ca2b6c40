package gradequeue

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// maxJobs is how many submissions are graded at once.
	maxJobs = 16
	// maxBackgroundJobs leaves the other places for visible cases, which a student waits for.
	maxBackgroundJobs = maxJobs / 2
	// matchesPerJob is how many matches one job has on the workers' queue at once.
	matchesPerJob = 4
	// maxStalled is how many jobs may wait for a worker that can play them. A stalled job does
	// not count towards maxJobs.
	maxStalled = 64
)

// jobKey identifies a job: one submission, graded by one revision of its assignment.
type jobKey struct{ submission, revision uint32 }

func keyOf(j store.Job) jobKey { return jobKey{j.Submission, j.Revision} }

// submitter is a student, or a team.
type submitter struct {
	course, author uint32
	team           string
}

func submitterOf(j store.Job) submitter {
	if j.Team != "" {
		return submitter{course: j.Course, team: j.Team}
	}
	return submitter{course: j.Course, author: j.Author}
}

// stage is the work that a job has to do next. An earlier stage is more urgent.
type stage int

const (
	visibleCases stage = iota
	hiddenCases
	regrade
)

func stageOf(j store.Job) stage {
	switch {
	case j.Regrade:
		return regrade
	case j.State == store.Visible:
		return hiddenCases
	}
	return visibleCases
}

// isBackground reports whether no student is waiting for a job.
func isBackground(j store.Job) bool { return stageOf(j) != visibleCases }

// lane holds at most one running job. Each submitter has two: one for visible cases, and one
// for background work.
type lane struct {
	submitter
	background bool
}

func laneOf(j store.Job) lane { return lane{submitterOf(j), isBackground(j)} }

// load is what the running jobs take up.
type load struct {
	started   map[jobKey]bool
	busyLanes map[lane]bool
	// active counts the jobs that are not stalled, and background those of them that no
	// student is waiting for.
	active, background int
}

func loadOf(running []Progress) *load {
	l := &load{started: map[jobKey]bool{}, busyLanes: map[lane]bool{}}
	hasStalledJob := map[submitter]bool{}
	for _, p := range running {
		l.started[keyOf(p.job)] = true
		switch {
		case p.Stalled == "":
			l.addActive(p.job)
		case hasStalledJob[submitterOf(p.job)]:
			l.busyLanes[laneOf(p.job)] = true
		default:
			// A submitter's first stalled job leaves its lane free, so that they can send
			// their agent again in a language that the workers have.
			hasStalledJob[submitterOf(p.job)] = true
		}
	}
	return l
}

func (l *load) addActive(j store.Job) {
	l.busyLanes[laneOf(j)] = true
	l.active++
	if isBackground(j) {
		l.background++
	}
}

// fairQueue picks the next jobs. Each student or team runs at most one visible and one
// background job at a time. Within a stage, the submitter whose last turn is oldest goes first.
type fairQueue struct {
	turns    int // how many jobs it has picked
	lastTurn map[submitter]int
}

// choose returns the waiting jobs that should start now. It reorders waiting.
func (f *fairQueue) choose(waiting []store.Job, running []Progress) (chosen []store.Job) {
	slices.SortStableFunc(waiting, func(a, b store.Job) int {
		return cmp.Or(
			cmp.Compare(stageOf(a), stageOf(b)),
			cmp.Compare(f.lastTurn[submitterOf(a)], f.lastTurn[submitterOf(b)]),
		)
	})
	load := loadOf(running)
	for _, j := range waiting {
		if load.active >= maxJobs || len(running)+len(chosen) >= maxJobs+maxStalled {
			break
		}
		if isBackground(j) && load.background >= maxBackgroundJobs {
			break // All the later jobs are background work too.
		}
		if load.started[keyOf(j)] || load.busyLanes[laneOf(j)] {
			continue
		}
		load.addActive(j)
		f.turns++
		f.lastTurn[submitterOf(j)] = f.turns
		chosen = append(chosen, j)
	}
	return chosen
}

// stillGrading returns the assignments with a job that will end without anyone's help.
// That leaves out jobs that are stalled, and those that cannot start because of them.
func stillGrading(ungraded []store.Job, running []Progress) map[uint32]bool {
	started := map[jobKey]bool{}
	stalled := map[jobKey]bool{}
	stalledJobsOf := map[submitter]int{}
	for _, p := range running {
		started[keyOf(p.job)] = true
		if p.Stalled != "" {
			stalled[keyOf(p.job)] = true
			stalledJobsOf[submitterOf(p.job)]++
		}
	}
	assignments := map[uint32]bool{}
	for _, j := range ungraded {
		if stalled[keyOf(j)] {
			continue
		}
		canStart := stalledJobsOf[submitterOf(j)] <= 1 && len(stalled) < maxJobs+maxStalled
		if started[keyOf(j)] || canStart {
			assignments[j.Assignment] = true
		}
	}
	return assignments
}
