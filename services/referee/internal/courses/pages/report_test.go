package pages_test

import (
	"strings"
	"testing"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

func TestAReportSaysWhyThePlayerDiedInPeoplesWords(t *testing.T) {
	t.Parallel()
	s := start(t, grading)
	c := s.enrol("ai", smallRoster)
	longWalk := strings.NewReplacer("steps: 3", "steps: 600", "meadow30", "valley30").Replace(mapping)
	s.publish("lab1", &coursev1.Terms{}, files{"assignment.yaml": longWalk})
	wander := `random.choice(["forward", "forward", "forward", "left", "right"])`
	s.submit(c.students[0], "import random\nrandom.seed(1)\n"+strings.Replace(mapper, `"left"`, wander, 1))
	s.awaitMarks()

	report := s.get(c.students[0], "/submissions/1").text()
	contains(t, report, "Deaths: ", " × walked into ", "Map percentage")
	lacks(t, report, "map_percent")
}
