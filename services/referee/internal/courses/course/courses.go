package course

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) CreateCourse(
	ctx context.Context,
	request *coursev1.CreateCourseRequest,
) (*coursev1.CreateCourseResponse, error) {
	asked := request.GetCourse()
	c := store.Course{
		Name:   asked.GetName(),
		Title:  cmp.Or(asked.GetTitle(), asked.GetName()),
		Zone:   asked.GetZone(),
		Secret: []byte(s.Secret()),
	}
	if err := cmp.Or(checkName("a course", c.Name), checkLine("the title", c.Title, maxTitleBytes)); err != nil {
		return nil, err
	}
	if _, err := deadline.Zone(c.Zone); err != nil {
		return nil, invalid("%v", err)
	}
	err := s.Store.AddCourse(ctx, store.Action{Actor: access.From(ctx).Name, Verb: "create", Detail: c.Title}, c)
	if errors.Is(err, store.ErrNotFound) { // No row was added.
		err = status.Errorf(codes.AlreadyExists, "there is a course called %s already", c.Name)
	}
	return &coursev1.CreateCourseResponse{}, err
}

func (s *service) ListCourses(
	ctx context.Context,
	_ *coursev1.ListCoursesRequest,
) (*coursev1.ListCoursesResponse, error) {
	courses, err := s.Store.Courses(ctx)
	if err != nil {
		return nil, err
	}
	response := &coursev1.ListCoursesResponse{}
	for _, c := range courses {
		_, err := s.enter(ctx, c.Name, reading)
		if status.Code(err) == codes.NotFound {
			continue // The caller does not belong to this one.
		}
		if err != nil {
			return nil, err
		}
		response.Courses = append(response.Courses, showCourse(c))
	}
	return response, nil
}

func (s *service) GetCourse(
	ctx context.Context,
	request *coursev1.GetCourseRequest,
) (*coursev1.GetCourseResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading)
	if err != nil {
		return nil, err
	}
	assignments, err := s.Store.Assignments(ctx, v.course.ID)
	if err != nil {
		return nil, err
	}
	response := &coursev1.GetCourseResponse{Course: showCourse(v.course)}
	if v.member.ID != 0 {
		response.Caller = showMember(v.member)
	}
	slices.SortStableFunc(assignments, func(a, b store.Assignment) int { return a.Due.Compare(b.Due) })
	for _, a := range assignments {
		if !v.sees(a) {
			continue
		}
		v.assignment = a
		if v.rubric, err = s.Queue.Revision(ctx, a.Live); err != nil {
			return nil, err
		}
		class, err := v.loadStudent(ctx, v.member)
		if err != nil {
			return nil, err
		}
		response.Assignments = append(response.Assignments, v.showAssignment(class, v.member))
	}
	return response, nil
}

func (s *service) ArchiveCourse(
	ctx context.Context,
	request *coursev1.ArchiveCourseRequest,
) (*coursev1.ArchiveCourseResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading)
	if err != nil {
		return nil, err
	}
	by := v.action(undone("archive", request.GetUndo()), "")
	return &coursev1.ArchiveCourseResponse{}, s.Store.Archive(ctx, by, !request.GetUndo())
}

// undone returns the audit log's verb for an action, or for taking it back.
func undone(verb string, undo bool) string {
	if undo {
		return "undo " + verb
	}
	return verb
}

func (s *service) ListActions(
	ctx context.Context,
	request *coursev1.ListActionsRequest,
) (*coursev1.ListActionsResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading)
	if err != nil {
		return nil, err
	}
	actions, err := s.Store.Actions(ctx, v.course.ID)
	response := &coursev1.ListActionsResponse{}
	for _, a := range actions {
		response.Actions = append(
			response.Actions,
			&coursev1.Action{
				Time:    timestamppb.New(a.DoneAt),
				Actor:   a.Actor,
				Action:  a.Verb,
				Student: a.Student,
				Detail:  a.Detail,
			},
		)
	}
	return response, err
}
