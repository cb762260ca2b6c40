package gradequeue

import (
	"slices"
	"testing"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func jobs(state string, first uint32, authors ...uint32) (jobs []store.Job) {
	for i, author := range authors {
		jobs = append(jobs, store.Job{Submission: first + uint32(i), Author: author, State: state})
	}
	return jobs
}

func crowd(first, count uint32) (authors []uint32) {
	for i := range count {
		authors = append(authors, first+i)
	}
	return authors
}

func begun(jobs []store.Job, stalled string) (running []Progress) {
	for _, j := range jobs {
		running = append(running, Progress{job: j, Stalled: stalled})
	}
	return running
}

func TestWhoseTurnItIs(t *testing.T) {
	many := jobs(store.Queued, 1, slices.Repeat([]uint32{7}, 50)...)
	nearlyFull := begun(jobs(store.Queued, 200, crowd(200, maxJobs-1)...), "")
	for name, c := range map[string]struct {
		served  []uint32
		running []Progress
		waiting []store.Job
		want    []uint32
	}{
		"many submissions take one place":      {nil, nil, slices.Concat(many, jobs(store.Queued, 51, 8)), []uint32{1, 51}},
		"the last place goes to who had none":  {[]uint32{7}, nearlyFull, slices.Concat(many, jobs(store.Queued, 51, 8)), []uint32{51}},
		"visible cases go before hidden ones":  {nil, nearlyFull, slices.Concat(jobs(store.Visible, 1, 7), jobs(store.Queued, 2, 8)), []uint32{2}},
		"hidden cases leave places free":       {nil, nil, jobs(store.Visible, 1, crowd(1, 40)...), crowd(1, maxJobs/2)},
		"what no worker can play blocks none":  {nil, begun(jobs(store.Queued, 200, crowd(1, maxJobs)...), "java"), many, []uint32{1}},
		"but nobody has more than two of them": {nil, begun(many[:2], "java"), many, nil},
		"and second ones block no others": {
			nil, begun(jobs(store.Queued, 200, slices.Repeat(crowd(20, maxJobs), 2)...), "java"), many, []uint32{1},
		},
	} {
		order := fairQueue{lastTurn: map[submitter]int{}}
		order.choose(jobs(store.Queued, 100, c.served...), nil)
		var got []uint32
		for _, j := range order.choose(slices.Clone(c.waiting), c.running) {
			got = append(got, j.Submission)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWhichJobsARankingWaitsFor(t *testing.T) {
	three := jobs(store.Queued, 1, 7, 7, 7)
	tooMany := jobs(store.Queued, 1, crowd(1, maxJobs+maxStalled+1)...)
	for name, c := range map[string]struct {
		ungraded []store.Job
		running  []Progress
		waits    bool
	}{
		"one that is about to begin":             {three[:1], nil, true},
		"one that is being graded":               {three[:1], begun(three[:1], ""), true},
		"one that is stalled":                    {three[:1], begun(three[:1], "java"), false},
		"one beside its submitter's stalled one": {three[:2], begun(three[:1], "java"), true},
		"one behind its submitter's stalled two": {three, begun(three[:2], "java"), false},
		"one behind a queue full of them":        {tooMany, begun(tooMany[1:], "java"), false},
	} {
		if got := len(stillGrading(c.ungraded, c.running)) > 0; got != c.waits {
			t.Errorf("%s: got %t, want %t", name, got, c.waits)
		}
	}
}
