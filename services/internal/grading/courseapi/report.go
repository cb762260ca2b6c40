package courseapi

import (
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
)

// ReportOf returns a submission's report, or nil if it has none yet. Unreadable files have no mark,
// although the JSON of their report has a score of 0.
func ReportOf(sent *coursev1.Submission) (*grading.Report, error) {
	if sent.GetReport() == nil {
		return nil, nil
	}
	report, err := grading.ParseReport(sent.GetReport())
	if err != nil {
		return nil, err
	}
	if sent.GetStatus() == mark.StatusUnreadable && report.Problem != nil {
		report = report.Ungraded(mark.StatusUnreadable, report.Problem.Cause)
	}
	return &report, nil
}
