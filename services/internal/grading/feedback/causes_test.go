package feedback_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
)

func failed(status, cause string) grading.Report {
	match := grading.Match{Status: status, Cause: cause}
	return grading.Report{Cases: []grading.Case{{Matches: []grading.Match{match, match}}}}
}

func TestOneCauseIsOneKindWhereverItShows(t *testing.T) {
	const missing = "it exited with status 1; its last output was: ModuleNotFoundError: No module named "
	var causes feedback.Causes
	causes.Count(failed("no_start", "before it was ready, "+missing+"'numpy'"))
	causes.Count(failed("crashed", "on turn 1, "+missing+"'numpy'"))
	causes.Count(failed("crashed", "on turn 12, "+missing+"'numpy'"))
	causes.Count(failed("crashed", "on turn 1, "+missing+"'mine'"))
	for _, place := range []string{"a.cpp:1:10", "src/bot.cpp:22:10"} {
		cause := "it did not compile: " + place + ": fatal error: Eigen/Dense: No such file"
		causes.Count(grading.Report{Problem: &grading.Problem{Status: "build_failed", Cause: cause}})
	}
	lines := causes.Shared()
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "3 of 6") || !strings.HasSuffix(lines[0], "'numpy'") ||
		!strings.HasPrefix(lines[1], "2 of 6") || !strings.Contains(lines[1], "Eigen") {
		t.Errorf("got %q", lines)
	}
}

func TestHowManyAreMany(t *testing.T) {
	for _, c := range []struct{ failing, class, lines int }{
		{1, 1, 0}, {2, 2, 1}, {2, 10, 1}, {2, 11, 0}, {9, 200, 0}, {10, 200, 1},
	} {
		var causes feedback.Causes
		for i := range c.class {
			if i < c.failing {
				causes.CountUngraded("error", fmt.Sprintf("map %c could not be played: g++ is not on the PATH", 'a'+i))
			} else {
				causes.Count(failed("ok", ""))
			}
		}
		if lines := causes.Shared(); len(lines) != c.lines {
			t.Errorf("%+v: got %q", c, lines)
		}
	}
}
