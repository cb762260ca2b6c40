// Package mark turns a report, lateness and overrides into a student's mark. Offline grading and hosted
// courses both call Compute, so the same work gets the same mark in each.
package mark

import (
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// The statuses of a student whom no report gives a mark.
const (
	StatusMissing    = "missing"    // on the roster, with no submission
	StatusUnreadable = "unreadable" // the files cannot be opened, or have no agent in them
	StatusPending    = "pending"    // grading has not finished
	StatusError      = "error"      // grading failed with an infrastructure error
)

// Inputs are all that a mark depends on, apart from the assignment.
type Inputs struct {
	// Report is the grader's report, with no adjustments. It is nil if there is none.
	Report *grading.Report
	// Cause tells the student why there is no report.
	Cause string
	// Tournament, if set, is the class tournament's case. It is added to the report.
	Tournament *grading.Case
	// Provisional says that the report's points may still change, so they are not a mark.
	Provisional bool
	// Late is how long after the student's due time the work came.
	Late time.Duration
	// Overrides are the staff's adjustments, in any order. If several set the mark, the last one wins.
	Overrides []grading.Adjustment
}

// Mark is a student's mark and the report that explains it.
type Mark struct {
	// Score is nil if there is no mark, which is not the same as a zero.
	Score *float64
	// Report has every adjustment. For work that was not graded, it gives the cause.
	Report grading.Report
}

// Compute returns a student's mark. It reads and changes nothing else.
//
// The late penalty comes first, then the staff's penalties, then added points, and last a mark that is set.
// Work with no final report has a mark only if an override sets one.
func Compute(a *assignment.Assignment, in Inputs) Mark {
	report := grading.Refuse(a, in.Cause)
	if in.Report != nil {
		report = in.Report.Adjusted(grading.Lateness(a.Late, in.Late)...)
	}
	if in.Tournament != nil {
		report = report.WithCase(*in.Tournament)
	}
	report = report.Adjusted(slices.SortedStableFunc(slices.Values(in.Overrides), byKind)...)

	final := in.Report != nil && !in.Provisional
	if !final && !slices.ContainsFunc(in.Overrides, setsMark) {
		return Mark{Report: report}
	}
	return Mark{Score: new(report.Score), Report: report}
}

func setsMark(a grading.Adjustment) bool { return a.Kind == grading.Set }

func byKind(a, b grading.Adjustment) int {
	order := []grading.AdjustmentKind{grading.Penalty, grading.Add, grading.Set}
	return slices.Index(order, a.Kind) - slices.Index(order, b.Kind)
}
