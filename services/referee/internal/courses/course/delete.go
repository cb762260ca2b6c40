package course

import (
	"context"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

func (s *service) DeleteAssignment(
	ctx context.Context, request *coursev1.DeleteAssignmentRequest,
) (*coursev1.DeleteAssignmentResponse, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return nil, err
	}
	return &coursev1.DeleteAssignmentResponse{}, v.deleteAssignment(ctx)
}

func (v *visit) deleteAssignment(ctx context.Context) error {
	by := v.action("delete assignment", "%s", v.assignment.Name)
	return v.Queue.Pause(v.scope(), func() error { return v.Store.DeleteAssignment(ctx, by, v.assignment.ID) })
}

// DeleteCourse removes the course's own row last, so a call that fails half way can be made again.
func (s *service) DeleteCourse(
	ctx context.Context, request *coursev1.DeleteCourseRequest,
) (*coursev1.DeleteCourseResponse, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	v, err := s.enter(ctx, request.GetCourse(), reading) // An archived course can be deleted too.
	if err != nil {
		return nil, err
	}
	members, err := s.Store.Members(ctx, v.course.ID)
	if err != nil {
		return nil, err
	}
	assignments, err := s.Store.Assignments(ctx, v.course.ID)
	if err != nil {
		return nil, err
	}
	if err := s.Keyring.RevokeMembers(ctx, v.action("revoke token", ""), members); err != nil {
		return nil, err
	}
	for _, a := range assignments {
		v.assignment = a
		if err := v.deleteAssignment(ctx); err != nil {
			return nil, err
		}
	}
	if err := s.Store.DeleteCourse(ctx, v.course.ID); err != nil {
		return nil, err
	}
	// The audit log has gone with the course.
	s.Queue.Log.Info("a course was deleted", "course", v.course.Name, "by", v.caller.Name)
	return &coursev1.DeleteCourseResponse{}, nil
}
