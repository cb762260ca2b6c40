package courses

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

// ErrSeveralOpen is the error when a student must choose among open assignments.
var ErrSeveralOpen = errors.New("say which assignment, with --assignment NAME")

// OwnCourse returns the name of the course that a student's token belongs to.
func (c Client) OwnCourse(ctx context.Context) (string, error) {
	list, err := c.ListCourses(ctx, &coursev1.ListCoursesRequest{})
	if err != nil {
		return "", err
	}
	if len(list.GetCourses()) != 1 {
		return "", errors.New("the token is not that of a student in a course")
	}
	return list.GetCourses()[0].GetName(), nil
}

// OnlyOpenAssignment returns the name of the one assignment of a course that has not closed.
func (c Client) OnlyOpenAssignment(ctx context.Context, course string, now time.Time) (string, error) {
	found, err := c.GetCourse(ctx, &coursev1.GetCourseRequest{Course: course})
	if err != nil {
		return "", err
	}
	open := slices.DeleteFunc(found.GetAssignments(), func(a *coursev1.Assignment) bool {
		return a.GetCloseTime() != nil && a.GetCloseTime().AsTime().Before(now)
	})
	switch len(open) {
	case 0:
		return "", fmt.Errorf("%s has no assignment that is open", course)
	case 1:
		return open[0].GetName(), nil
	}
	return "", fmt.Errorf("%w:\n%s", ErrSeveralOpen, strings.TrimSpace(Assignments(open)))
}
