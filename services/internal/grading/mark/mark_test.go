package mark_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
)

func TestCompute(t *testing.T) {
	a := &assignment.Assignment{Late: late.Policy{PerDay: 10}, Cases: []assignment.Case{{Name: "Play", Points: 10}}}
	report := &grading.Report{Cases: []grading.Case{{Name: "Play", Score: 8, MaxScore: 10}}}
	tournament := &grading.Case{Name: "Tournament", Score: 2, MaxScore: 5}
	type overrides = []grading.Adjustment
	half := grading.Adjustment{Kind: grading.Penalty, Value: 50}
	bonus := grading.Adjustment{Kind: grading.Add, Value: 1}
	seven := grading.Adjustment{Kind: grading.Set, Value: 7}
	tooHigh := grading.Adjustment{Kind: grading.Set, Value: 99}

	for name, c := range map[string]struct {
		in   mark.Inputs
		want string
	}{
		"on time":                  {mark.Inputs{Report: report}, "8 of 10"},
		"two days begun":           {mark.Inputs{Report: report, Late: 25 * time.Hour}, "6.4 of 10"},
		"late, with a tournament":  {mark.Inputs{Report: report, Tournament: tournament, Late: time.Hour}, "9 of 15"},
		"a penalty before a bonus": {mark.Inputs{Report: report, Overrides: overrides{bonus, half}}, "5 of 10"},
		"a set mark is final":      {mark.Inputs{Report: report, Overrides: overrides{seven, half, bonus}}, "7 of 10"},
		"a set mark is bounded":    {mark.Inputs{Overrides: overrides{tooHigh}}, "10 of 10"},
		"no report":                {mark.Inputs{}, "none of 10"},
		"no report, and a bonus":   {mark.Inputs{Overrides: overrides{bonus}}, "none of 10"},
		"no report, and set":       {mark.Inputs{Tournament: tournament, Overrides: overrides{seven}}, "7 of 15"},
		"provisional":              {mark.Inputs{Report: report, Provisional: true}, "none of 10"},
		"provisional, and set": {
			mark.Inputs{Report: report, Provisional: true, Overrides: overrides{seven}}, "7 of 10",
		},
	} {
		got, score := mark.Compute(a, c.in), "none"
		if got.Score != nil {
			score = fmt.Sprint(*got.Score)
		}
		if text := fmt.Sprint(score, " of ", got.Report.MaxScore); text != c.want {
			t.Errorf("%s: got %s, want %s", name, text, c.want)
		}
	}
	if len(report.Cases) != 1 || report.Adjustments != nil {
		t.Errorf("the report was changed: %+v", report)
	}
}
