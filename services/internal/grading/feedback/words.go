package feedback

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
)

// Meaning returns a status in a few plain words.
func Meaning(status string) string {
	meanings := map[string]string{
		referee.StatusTimeout:     "ran out of time",
		referee.StatusIllegal:     "illegal actions",
		referee.StatusNoStart:     "did not start",
		referee.StatusBuildFailed: "did not build",
		referee.StatusLimit:       "passed a limit",
		grading.StatusRejected:    "not accepted",
		grading.StatusOverBudget:  "not played",
	}
	return cmp.Or(meanings[status], status)
}

// Tone returns the class of a status's badge. Work that is missing or waits has not failed.
func Tone(status string) string {
	switch status {
	case referee.StatusOK:
		return "good"
	case mark.StatusMissing:
		return ""
	case mark.StatusPending:
		return "warn"
	}
	return "bad"
}

// metricWords turns a metric's key into words, such as "map percentage" for "map_percent".
func metricWords(key string) string {
	if subject, isPercentage := strings.CutSuffix(key, "_percent"); isPercentage {
		key = subject + " percentage"
	}
	return strings.ReplaceAll(key, "_", " ")
}

// explanation returns a case's explanation with its metric in words. A stored report has the metric's key there.
func explanation(c grading.Case) string {
	return strings.Replace(c.Explanation, c.Metric, metricWords(c.Metric), 1)
}

func capitalize(text string) string {
	for _, first := range text {
		return strings.ToUpper(string(first)) + text[len(string(first)):]
	}
	return text
}

func describeAdjustment(a grading.Adjustment) string {
	change := map[grading.AdjustmentKind]string{
		grading.Penalty: "%g%% is taken off", grading.Add: "%+g points", grading.Set: "The mark is set to %g",
	}[a.Kind]
	if a.Reason == "" {
		return fmt.Sprintf(change, a.Value)
	}
	return fmt.Sprintf(change+": %s", a.Value, a.Reason)
}

// change is how many points more than before something has earned.
type change float64

func changeOf(before, after float64) *change { return new(change(assignment.Round(after - before))) }

func (c change) String() string {
	if c == 0 {
		return "no change"
	}
	return strings.Replace(fmt.Sprintf("%+g", float64(c)), "-", "−", 1)
}

// Tone returns the class of the change's badge.
func (c change) Tone() string {
	switch {
	case c > 0:
		return "good"
	case c < 0:
		return "bad"
	}
	return ""
}
