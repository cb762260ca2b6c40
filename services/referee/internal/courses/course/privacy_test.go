package course_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
)

func TestAnothersIDIsRefusedInEveryCallAndPage(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	theirs := s.grade(0, player)
	id, key := theirs.GetId(), keys(theirs)[0]
	otherStaff, otherStudents := enrol(t, s.admin, "other", roster)

	const lab1 = "/courses/ai/assignments/lab1"
	ownCalls := map[string]func(courses.Client) error{
		"WatchSubmission": func(c courses.Client) error { return failure(c.Submission(ctx, id)) },
		"GetReplay":       func(c courses.Client) error { return failure(c.Replay(ctx, id, key)) },
		"GetFiles": func(c courses.Client) error {
			return failure(courses.Download(ctx, c.GetFiles, &coursev1.GetFilesRequest{Id: id}))
		},
		"ListSubmissions": func(c courses.Client) error {
			return failure(
				c.ListSubmissions(
					ctx,
					&coursev1.ListSubmissionsRequest{Course: "ai", Assignment: "lab1", Student: "s1@example.edu"},
				),
			)
		},
	}
	ownPages := []string{
		fmt.Sprint(
			"/submissions/",
			id,
		),
		fmt.Sprintf("/submissions/%d/files.zip", id),
		fmt.Sprintf("/submissions/%d/replays/%s", id, key),
		lab1 + "?student=s1@example.edu",
		"/courses/ai/student?id=s1@example.edu",
	}
	courseCalls := map[string]func(courses.Client) error{
		"GetCourse": func(c courses.Client) error {
			return failure(c.GetCourse(ctx, &coursev1.GetCourseRequest{Course: "ai"}))
		},
		"GetHandout": func(c courses.Client) error {
			return failure(
				courses.Download(ctx, c.GetHandout, &coursev1.GetHandoutRequest{Course: "ai", Assignment: "lab1"}),
			)
		},
		"GetLeaderboard": func(c courses.Client) error {
			return failure(c.GetLeaderboard(ctx, &coursev1.GetLeaderboardRequest{Course: "ai", Assignment: "lab1"}))
		},
	}
	coursePages := []string{"/courses/ai", lab1, lab1 + "/handout.zip", lab1 + "/leaderboard"}
	staffPages := []string{"/courses/ai/queue", "/courses/ai/audit", lab1 + "/gradebook?format=csv"}

	for _, who := range []struct {
		name, token         string
		own, course, staffs bool
	}{
		{"its author", s.tokens[0], true, true, false},
		{"the staff", s.staffToken, true, true, true},
		{"a teammate, in work that is not for teams", s.tokens[1], false, true, false},
		{"a classmate", s.tokens[2], false, true, false},
		{"the same person in another course", otherStudents[0], false, false, false},
		{"another course's staff", otherStaff, false, false, false},
	} {
		check := func(calls map[string]func(courses.Client) error, pages []string, allowed bool) {
			for name, call := range calls {
				code := status.Code(call(dial(t, s.Addresses.GRPC, who.token)))
				if allowed && code != codes.OK || !allowed && code != codes.NotFound && code != codes.PermissionDenied {
					t.Errorf("%s, called by %s: %v", name, who.name, code)
				}
			}
			for _, path := range pages {
				code, _ := s.visit(who.token, path, nil)
				if allowed && code != http.StatusOK ||
					!allowed && code != http.StatusNotFound && code != http.StatusForbidden {
					t.Errorf("%s, asked for by %s: %d", path, who.name, code)
				}
			}
		}
		check(ownCalls, ownPages, who.own)
		check(courseCalls, coursePages, who.course)
		check(nil, staffPages, who.staffs)
		for _, path := range []string{"/matches", "/tournaments", "/workers", "/metrics"} {
			code, _ := s.visit(who.token, path, nil)
			if code != http.StatusForbidden && code != http.StatusUnauthorized {
				t.Errorf("%s, asked for by %s: %d", path, who.name, code)
			}
		}
	}

	stranger := dial(t, s.Addresses.GRPC, otherStudents[0])
	refused(t, failure(stranger.Hand(ctx, "ai", "lab1", "", zipOf("agent.py", player))), codes.NotFound, "no course")
	expect(
		t,
		"their courses",
		courses.Courses(must(stranger.ListCourses(ctx, &coursev1.ListCoursesRequest{})).GetCourses()),
		courses.Courses(
			[]*coursev1.Course{must(s.admin.GetCourse(ctx, &coursev1.GetCourseRequest{Course: "other"})).GetCourse()},
		),
	)
	refused(t, failure(s.students[2].Replay(ctx, s.grade(2, crasher).GetId(), key)), codes.NotFound, "no such match")
	_, board := s.visit(s.tokens[2], lab1+"/leaderboard", nil)
	contains(t, board, "10 / 10", "0 / 10")
	lacks(t, board, "s1@", "Student One")
	_, class := s.visit(s.staffToken, lab1, nil)
	contains(t, class, "&lt;b&gt;Student&lt;/b&gt; Three")
}

func TestHiddenCasesAndOverridesWaitForRelease(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{Opens: fromNow(time.Hour), Counts: new("best")}, labZip()))
	refused(t, failure(s.hand(0, player)), codes.NotFound, "no assignment")
	expect(
		t,
		"assignments before it opens",
		len(must(s.students[0].GetCourse(ctx, &coursev1.GetCourseRequest{Course: "ai"})).GetAssignments()),
		0,
	)
	must(0, s.publish(&coursev1.Terms{}, nil))

	id := s.grade(0, player).GetId()
	must(
		s.staff.OverrideMark(
			ctx,
			&coursev1.OverrideMarkRequest{
				Course:     "ai",
				Assignment: "lab1",
				Student:    "s1",
				Score:      new(7.0),
				Reason:     "Oral defence",
			},
		),
	)
	hiddenKey := keys(must(s.staff.Submission(ctx, id)))[1]
	must(s.staff.Replay(ctx, id, hiddenKey))
	seen := func() string {
		refused(t, failure(s.students[0].Replay(ctx, id, hiddenKey)), codes.NotFound, "no such match")
		history := must(
			s.students[0].ListSubmissions(ctx, &coursev1.ListSubmissionsRequest{Course: "ai", Assignment: "lab1"}),
		)
		text := courses.History(
			history,
		) + history.String() + string(
			must(s.students[0].Submission(ctx, id)).GetReport(),
		)
		lacks(t, text, "Unseen", "valley", hiddenKey)
		return text
	}
	contains(t, seen(), "10 / 10")
	lacks(t, seen(), "Oral", "Hidden case", "/ 30", "yes")
	must(s.staff.ReleaseResults(ctx, &coursev1.ReleaseResultsRequest{Course: "ai", Assignment: "lab1"}))
	contains(t, seen(), "Oral defence", "Hidden case 1", "Mark: 7 / 30", "yes")

	handout := must(
		courses.Download(ctx, s.students[0].GetHandout, &coursev1.GetHandoutRequest{Course: "ai", Assignment: "lab1"}),
	)
	files := must(zip.NewReader(bytes.NewReader(handout), int64(len(handout)))).File
	expect(t, "the handout", fmt.Sprint(len(files), " ", files[0].Name), "1 assignment/assignment.yaml")
}

func TestStaffCanNameNoCommand(t *testing.T) {
	s := open(t, ungraded)
	for _, agent := range []string{"run:true", "serve:true", "controller:true", "join", "nobody"} {
		text := fmt.Sprintf(
			"name: Lab\ngame: knights\nlimits: {move_time: 1s}\ncases:\n  - {name: One, opponents: [%q], points: 1, linear: {zero: 0, full: 100}}\n",
			agent,
		)
		refused(t, s.publish(&coursev1.Terms{}, zipOf("assignment.yaml", text)), codes.InvalidArgument, agent)
	}
}

func TestPruningKeepsACourseAndErasingLeavesNothing(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, labZip()))
	const signature = "a line that only the third wrote"
	forTeam, own := s.grade(0, player), s.grade(2, "import sys; print('"+signature+"', file=sys.stderr)\n"+player)
	must(
		s.staff.ExtendDeadline(
			ctx,
			&coursev1.ExtendDeadlineRequest{
				Course:     "ai",
				Assignment: "lab1",
				Student:    "s3",
				Due:        *fromNow(48 * time.Hour),
				Reason:     "a broken arm",
			},
		),
	)
	must(
		refereev1.NewAdminServiceClient(s.Admin).
			Prune(ctx, &refereev1.PruneRequest{BeforeTime: timestamppb.New(time.Now().Add(time.Hour))}),
	)
	must(s.students[2].Replay(ctx, own.GetId(), keys(own)[0]))
	contains(
		t,
		string(must(courses.Download(ctx, s.students[2].GetFiles, &coursev1.GetFilesRequest{Id: own.GetId()}))),
		signature,
	)

	database := func() (all string) {
		for _, path := range must(filepath.Glob(filepath.Join(s.data, "*.db*"))) {
			if !strings.HasSuffix(path, "-shm") {
				all += string(must(os.ReadFile(path)))
			}
		}
		return all
	}
	traces := []string{signature, own.GetSha256(), "s3@example.edu", "Three", "a broken arm"}
	for _, trace := range traces {
		expect(t, "before erasing, the database has "+trace, strings.Contains(database(), trace), true)
	}
	refused(
		t,
		failure(s.admin.EraseStudent(ctx, &coursev1.EraseStudentRequest{Course: "ai", Student: "s3"})),
		codes.NotFound,
		"has the id",
	)
	for _, id := range []string{"s3@example.edu", "s1@example.edu"} {
		must(s.admin.EraseStudent(ctx, &coursev1.EraseStudentRequest{Course: "ai", Student: id}))
	}
	lacks(t, database(), append(traces, "s1@example.edu", "Student One")...)
	refused(t, failure(s.hand(2, player)), codes.Unauthenticated, "not valid")
	expect(t, "the teammate's mark", s.scores(), "30")
	expect(t, "the author of the team's work", must(s.staff.Submission(ctx, forTeam.GetId())).GetAuthor(), "")
	expect(t, "a later submission", s.grade(1, crasher).GetState(), "graded")
}
