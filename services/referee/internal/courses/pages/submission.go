package pages

import (
	"fmt"
	"html/template"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func submissionPath(id uint32) string { return fmt.Sprint("/submissions/", id) }

func (p pages) submission(v *web.Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	sent, err := p.client.Submission(v.Context(), id)
	if err != nil {
		return err
	}
	s, err := p.enter(v, sent.GetCourse(), sent.GetAssignment())
	if err != nil {
		return err
	}
	report, err := p.report(v, sent)
	if err != nil {
		return err
	}
	top := heading{
		Title: fmt.Sprint("Submission #", id),
		Badge: courses.Timing(sent),
		Tone:  "good",
		Trail: s.trail(true),
	}
	if sent.GetLateSeconds() > 0 {
		top.Tone = "warn"
	}
	live := unsettled([]*coursev1.Submission{sent})
	return s.showUnder(top, "submission", data{"Submission": sent, "Report": report, "Live": live})
}

// report returns a submission's report with its change from the one before, or nothing if it has no report yet.
func (p pages) report(v *web.Visit, sent *coursev1.Submission) (template.HTML, error) {
	report, err := courseapi.ReportOf(sent)
	if report == nil {
		return "", err
	}
	view := feedback.View{
		Report: *report, Audience: courses.AsSent, NotAMark: true,
		Replay: func(m grading.Match) string { return submissionPath(sent.GetId()) + "/replays/" + m.Key },
	}
	if sent.GetPreviousId() != 0 {
		previous, err := p.client.Submission(v.Context(), sent.GetPreviousId())
		if err != nil {
			return "", err
		}
		if view.Previous, err = courseapi.ReportOf(previous); err != nil {
			return "", err
		}
	}
	return view.Details()
}

func (p pages) replay(v *web.Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	record, err := p.client.Replay(v.Context(), id, v.R.PathValue("key"))
	if err != nil {
		return err
	}
	replay, err := viewer.Page(v.Context(), p.games, record)
	if err != nil {
		return err
	}
	replay.Navigation = []page.Link{{Text: fmt.Sprint("Back to the report of #", id), Path: submissionPath(id)}}
	return v.Show(replay)
}
