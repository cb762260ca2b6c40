package course_test

import (
	"strings"
	"testing"
	"time"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

func TestACauseThatTheClassSharesComesFirst(t *testing.T) {
	s := open(t, graded)
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	must(s.students[0].Hand(t.Context(), "ai", "lab1", "", zipOf("agent.yaml", "build: absentc main.x\nrun: ./bot")))
	must(s.hand(1, "import absent_package\n"+player))
	must(s.hand(2, "import json, absent_package\n"+player))

	// A missing compiler gives no mark, and staff are told why.
	expect(t, "the marks", s.scores(), "none 0 0")
	attention := settled(t, s.staff).GetAttention()
	const first = "2 of 3 submissions fail in the same way"
	contains(t, attention[0], first, "No module named 'absent_package'")
	contains(t, strings.Join(attention[1:], "\n"), "the agent calls absentc, which the sandbox does not have")
	for _, path := range []string{"/courses/ai", "/courses/ai/assignments/lab1"} {
		_, page := s.visit(s.staffToken, path, nil)
		_, list, _ := strings.Cut(page, "These need you")
		item, _, _ := strings.Cut(list, "</li>")
		contains(t, item, first)
	}
}

func TestAnAgentThatNeverStartsEarnsNoTournamentPoints(t *testing.T) {
	s := open(t, graded)
	const contest = "game: belkan\nsteps: 3\nlimits: {stall: 600s, start_time: 600s}\ntournament: {points: 10, maps: [meadow30]}\n"
	must(
		0,
		s.publish(
			&coursev1.Terms{Due: fromNow(-time.Hour), Closes: fromNow(time.Hour)},
			zipOf("assignment.yaml", contest),
		),
	)
	s.grade(0, player)
	s.grade(1, crasher)
	expect(t, "the marks", s.scores(), "10 0 none")
}
