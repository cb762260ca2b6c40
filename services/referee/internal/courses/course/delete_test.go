package course_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
)

// database returns the bytes of the server's database and its log.
func (s *school) database() (all string) {
	for _, name := range []string{"palestra.db", "palestra.db-wal"} {
		all += string(must(os.ReadFile(filepath.Join(s.data, name))))
	}
	return all
}

func TestDeletingAnAssignmentAndThenItsCourseLeavesNothing(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	const signature, shared = "# only in lab1\n", "# in both labs\n"
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, labZip()))
	lab2 := &coursev1.PublishAssignmentRequest{
		Course:     "ai",
		Assignment: "lab2",
		Terms:      &coursev1.Terms{Due: fromNow(time.Hour)},
	}
	must(s.staff.Publish(ctx, lab2, zipOf("assignment.yaml", lab)))
	kept := must(s.students[2].Hand(ctx, "ai", "lab2", "", zipOf("agent.py", shared+player)))
	gone := s.grade(0, signature+player)
	must(s.staff.OverrideMark(ctx, &coursev1.OverrideMarkRequest{
		Course: "ai", Assignment: "lab1", Student: "s1", Score: new(7.0), Reason: "Oral defence",
	}))
	must(s.hand(2, shared+player)) // It is still being graded.
	otherStaff, _ := enrol(t, s.admin, "other", "name,email\nSomeone Else,else@example.edu\n")

	lab1 := &coursev1.DeleteAssignmentRequest{Course: "ai", Assignment: "lab1"}
	stranger := dial(t, s.Addresses.GRPC, otherStaff)
	refused(t, failure(stranger.DeleteAssignment(ctx, lab1)), codes.NotFound, "no course")
	contains(t, s.database(), signature)
	must(s.staff.DeleteAssignment(ctx, lab1))
	lacks(t, s.database(), signature)
	refused(t, failure(s.staff.Submission(ctx, gone.GetId())), codes.NotFound, "no submission")
	contains(
		t,
		string(must(courses.Download(ctx, s.staff.GetFiles, &coursev1.GetFilesRequest{Id: kept.GetId()}))),
		shared,
	)
	contains(t, s.audit(), "delete assignment")

	must(0, s.publish(&coursev1.Terms{}, labZip()))
	expect(t, "the marks of a new lab1", s.scores(), "none none none")

	must(s.admin.DeleteCourse(ctx, &coursev1.DeleteCourseRequest{Course: "ai"}))
	lacks(t, s.database(), shared, "s1@example.edu", "Student One", "Oral defence", "Open ground")
	refused(t, failure(s.hand(0, player)), codes.Unauthenticated, "not valid")
	must(stranger.GetCourse(ctx, &coursev1.GetCourseRequest{Course: "other"}))
	enrol(t, s.admin, "ai", roster)
}

func (s *school) audit() string {
	return courses.Actions(
		must(s.admin.ListActions(s.t.Context(), &coursev1.ListActionsRequest{Course: "ai"})).GetActions(),
	)
}
