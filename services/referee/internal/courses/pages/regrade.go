package pages

import (
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func (p pages) regrade(s *scene) error {
	if !s.Assignment.GetRegrading() {
		return s.show("regrade", data{})
	}
	request := &coursev1.GetMarksRequest{Course: s.Course.GetName(), Assignment: s.Assignment.GetName(), Regrade: true}
	after, err := p.client.GetMarks(s.Context(), request)
	if err != nil {
		return err
	}
	d := data{"After": after, "Pending": int(after.GetPending())}
	if after.GetPending() == 0 {
		request.Regrade = false
		before, err := p.client.GetMarks(s.Context(), request)
		if err != nil {
			return err
		}
		d["Changes"] = courses.Changes(before.GetMarks(), after.GetMarks())
	}
	return s.show("regrade-preview", d)
}

func (p pages) startRegrade(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.StartRegradeRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), Fresh: v.Input.Checked("fresh"),
	}
	return web.Outcome{}, p.client.Regrade(v.Context(), request, nil)
}

func (p pages) finishRegrade(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.FinishRegradeRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), Discard: v.Input.Checked("discard"),
	}
	_, err := p.client.FinishRegrade(v.Context(), request)
	outcome := web.Outcome{Next: assignmentPath(courseOf(v), assignmentOf(v)), Message: "The regrade is applied."}
	if request.GetDiscard() {
		outcome.Message = "The regrade is discarded. No mark has changed."
	}
	return outcome, err
}
