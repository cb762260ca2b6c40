package pages

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func (p pages) queue(s *scene) error {
	queue, err := p.client.GetQueue(s.Context(), &coursev1.GetQueueRequest{Course: s.Course.GetName()})
	if err != nil {
		return err
	}
	counts := map[string]int{}
	for _, job := range queue.GetJobs() {
		counts[job.GetState()]++
	}
	return s.show("queue", data{"Jobs": queue.GetJobs(), "Counts": counts})
}

func (p pages) retry(v *web.Visit) (web.Outcome, error) {
	done, err := p.client.RetryGrading(v.Context(), &coursev1.RetryGradingRequest{Course: courseOf(v)})
	failures := english.Plural(int(done.GetRetried()), "failure is", "failures are")
	return web.Outcome{Message: failures + " queued again."}, err
}

func (p pages) drop(v *web.Visit) (web.Outcome, error) {
	id, err := strconv.ParseUint(v.Input.Text("submission"), 10, 32)
	if err != nil {
		return web.Outcome{}, invalid("choose a submission of the queue")
	}
	_, err = p.client.DropGrading(
		v.Context(),
		&coursev1.DropGradingRequest{Course: courseOf(v), SubmissionId: uint32(id)},
	)
	return web.Outcome{Message: fmt.Sprintf("Submission #%d is dropped. It has no mark until you retry it.", id)}, err
}
