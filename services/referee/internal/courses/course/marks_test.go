package course_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
)

func TestWhichSubmissionCounts(t *testing.T) {
	s := open(t, graded)
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, labZip()))
	s.grade(0, player)
	s.grade(1, crasher)
	expect(
		t,
		"a file with no agent",
		must(s.students[2].Hand(t.Context(), "ai", "lab1", "", zipOf("notes.txt", "to do"))).GetState(),
		"queued",
	)
	expect(t, "the last", s.scores(), "0 0 none")
	must(0, s.publish(&coursev1.Terms{Counts: new("best")}, nil))
	expect(t, "the best", s.scores(), "30 30 none")
	must(0, s.publish(&coursev1.Terms{Due: fromNow(-36 * time.Hour)}, nil))
	expect(t, "two days late", s.scores(), "24 24 none")
}

func TestFilesWithNoClearAgentGetNoMarkAndALineForStaff(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	s.grade(1, crasher)
	for student, zip := range [][]byte{zipOf("notes.txt", "to do"), zipOf("one.py", player, "two.py", player+"\n")} {
		id := must(s.students[student].Hand(ctx, "ai", "lab1", "", zip)).GetId()
		seen := must(s.students[student].Follow(ctx, id, func(*coursev1.Submission) bool { return false }))
		expect(t, "what the student sees", fmt.Sprintln(seen.GetStatus(), seen.Score), "unreadable <nil>\n")
		report := must(courseapi.ReportOf(seen))
		expect(t, "the report says that it is no mark", report.NoMark, true)
		cause := report.Problem.Cause
		contains(
			t,
			s.attention(),
			fmt.Sprintf("%s has no mark (unreadable, submission %d): %s", email(student), id, cause),
		)
	}
	expect(t, "the marks", s.scores(), "none none none")
	contains(t, must(s.export(false)), "Student One,,30,unreadable")

	must(0, s.publish(&coursev1.Terms{Counts: new("best")}, nil))
	expect(t, "when the best counts", s.scores(), "none 0 none")
	must(s.staff.OverrideMark(ctx, &coursev1.OverrideMarkRequest{
		Course: "ai", Assignment: "lab1", Student: email(0), Score: new(5.0), Reason: "Sent by mail",
	}))
	expect(t, "after an override", s.scores(), "5 0 none")
	lacks(t, s.attention(), "no mark")
}

func TestAZeroThatTheReleaseGaveUnreadableFilesStaysUntilARegrade(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	must(s.students[0].Hand(ctx, "ai", "lab1", "", zipOf("notes.txt", "to do")))
	expect(t, "the new mark", s.scores(), "none none none")

	// The release stored the same report, and the migration leaves the column at its default.
	db := must(sql.Open("sqlite", filepath.Join(s.data, "palestra.db")+"?_pragma=busy_timeout(10000)"))
	must(db.ExecContext(ctx, "UPDATE marks SET unreadable = 0"))
	must(0, db.Close())
	s.restart()
	expect(t, "the stored mark", s.scores(), "0 none none")
	s.regrade("lab1", nil)
	must(s.staff.FinishRegrade(ctx, &coursev1.FinishRegradeRequest{Course: "ai", Assignment: "lab1"}))
	expect(t, "after a regrade", s.scores(), "none none none")
}

func TestTheLadderAndTheClassTournament(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	s, ctx := open(t, graded), t.Context()
	// No game reaches the threshold, so all points are the tournament's.
	const knights = `name: Knights
game: knights
limits: {move_time: 600s, start_time: 600s}
cases:
  - {name: Play, opponents: [random], games: 2, points: 10, thresholds: {101: 10}}
tournament: {points: 6, ranks: {1: 6, 2: 1}}
`
	must(0, s.publish(&coursev1.Terms{}, zipOf("assignment.yaml", knights)))
	quitsAfterOneMove := player + "        raise SystemExit(3)\n"
	s.grade(0, quitsAfterOneMove)
	s.grade(2, player)
	var places []*coursev1.Place
	until(func() bool {
		places = must(
			s.students[0].GetLeaderboard(ctx, &coursev1.GetLeaderboardRequest{Course: "ai", Assignment: "lab1"}),
		).GetPlaces()
		return strings.Contains(places[1].GetLadder(), "of 2")
	})
	expect(
		t,
		"the second place",
		fmt.Sprint(places[1].GetRank(), places[1].GetYours(), places[0].GetYours()),
		"2 true false",
	)
	expect(t, "before the due time", s.scores(), "none none none")
	contains(t, courses.Marks(settled(t, s.staff).GetMarks()), "none (0 / 16 so far)", "still to be played")
	refused(t, failure(s.export(false)), codes.FailedPrecondition, "class tournament")
	contains(t, must(s.export(true)), "Student One,,16,pending")
	must(0, s.publish(&coursev1.Terms{Due: fromNow(-time.Hour)}, nil))
	expect(t, "after it", s.scores(), "1 none 6")
	contains(t, must(s.export(false)), "Student One,1,16,")
}

func TestAFaultOfTheAssignmentIsNoMarkUntilARegrade(t *testing.T) {
	if testing.Short() {
		t.Skip("each failure is tried several times")
	}
	s, ctx := open(t, graded), t.Context()
	broken := strings.Replace(hiddenLab, "points: 20,", "points: 20, reference: ./solution.py,", 1)
	must(0, s.publish(&coursev1.Terms{}, zipOf("assignment.yaml", lab, "hidden.yaml", broken, "solution.py", crasher)))
	seen := s.grade(0, player)
	expect(t, "what the student sees", fmt.Sprint(seen.GetState(), seen.GetScore(), seen.GetCause()), "failed10")
	expect(t, "the marks", s.scores(), "none none none")
	contains(t, settled(t, s.staff).GetAttention()[0], "the assignment's own agent failed")
	_, queue := s.visit(s.staffToken, "/courses/ai/queue", nil)
	contains(t, queue, "Retry what failed", "s1@example.edu")
	expect(t, "retried", must(s.staff.RetryGrading(ctx, &coursev1.RetryGradingRequest{Course: "ai"})).GetRetried(), 1)

	finish := &coursev1.FinishRegradeRequest{Course: "ai", Assignment: "lab1"}
	regrade := func(zip []byte) {
		must(
			0,
			s.staff.Regrade(
				ctx,
				&coursev1.StartRegradeRequest{Course: "ai", Assignment: "lab1", Fresh: zip != nil},
				zip,
			),
		)
		until(func() bool {
			return must(
				s.staff.GetMarks(ctx, &coursev1.GetMarksRequest{Course: "ai", Assignment: "lab1", Regrade: true}),
			).GetPending() ==
				0
		})
	}
	regrade(nil)
	refused(t, failure(s.staff.FinishRegrade(ctx, finish)), codes.FailedPrecondition, "1 left")
	regrade(labZip())
	expect(t, "before it is applied", s.scores(), "none none none")
	must(s.staff.FinishRegrade(ctx, finish))
	expect(t, "after", s.scores(), "30 none none")
	must(s.students[0].Replay(ctx, seen.GetId(), keys(seen)[0]))
	expect(
		t,
		"the queue",
		courses.Jobs(must(s.staff.GetQueue(ctx, &coursev1.GetQueueRequest{Course: "ai"})).GetJobs()),
		courses.Jobs(nil),
	)
}
