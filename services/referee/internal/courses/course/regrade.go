package course

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/gradequeue"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) StartRegrade(
	stream grpc.ClientStreamingServer[coursev1.StartRegradeRequest, coursev1.StartRegradeResponse],
) error {
	ctx := stream.Context()
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return err
	}
	files, err := receiveFiles(ctx, v, request, stream.Recv)
	if err != nil {
		return err
	}
	by := v.action("start regrade", "%s: new files %t, fresh %t", v.assignment.Name, files != nil, request.GetFresh())
	if files == nil {
		files = &folder{Files: store.Files{Agents: v.rubric.Bundles()}}
		if files.Zip, _, err = s.Store.Revision(ctx, v.assignment.Live); err != nil {
			return err
		}
	}
	err = s.Queue.Pause(v.scope(), func() error {
		return s.Store.StartRegrade(ctx, by, v.assignment.ID, files.Files, request.GetFresh())
	})
	if err != nil {
		return err
	}
	return stream.SendAndClose(&coursev1.StartRegradeResponse{})
}

func (s *service) FinishRegrade(
	ctx context.Context,
	request *coursev1.FinishRegradeRequest,
) (*coursev1.FinishRegradeResponse, error) {
	// A call that is refused must not interrupt any grading.
	v, err := s.checkFinish(ctx, request)
	if err != nil {
		return nil, err
	}
	return &coursev1.FinishRegradeResponse{}, s.Queue.Pause(v.scope(), func() error {
		v, err := s.checkFinish(ctx, request) // again, now that the draft cannot change
		if err != nil {
			return err
		}
		if request.GetDiscard() {
			return s.Store.DiscardRegrade(ctx, v.action("discard regrade", "%s", v.assignment.Name), v.assignment.ID)
		}
		return s.Store.ApplyRegrade(ctx, v.action("apply regrade", "%s", v.assignment.Name), v.assignment.ID)
	})
}

// checkFinish returns an error unless a regrade can be applied or discarded, as is asked.
func (s *service) checkFinish(ctx context.Context, request *coursev1.FinishRegradeRequest) (*visit, error) {
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return nil, err
	}
	draft, err := v.loadRegrade(ctx)
	if err != nil {
		return nil, err
	}
	left := draft.Pending(s.Now()) + len(draft.Failures())
	for _, sub := range draft.Submissions {
		if sub.IsDropped() { // The staff have chosen to go on without it.
			left--
		}
	}
	if left > 0 && !request.GetDiscard() {
		return nil, status.Errorf(
			codes.FailedPrecondition,
			"the regrade has %d left to grade: see `palestra course queue`",
			left,
		)
	}
	return v, nil
}

// scope returns the grading and ranking of the visit's assignment.
func (v *visit) scope() gradequeue.Scope {
	return gradequeue.Scope{Course: v.course.ID, Assignment: v.assignment.ID}
}

func (v *visit) loadRegrade(ctx context.Context) (*marks.Class, error) {
	if v.assignment.Draft == 0 {
		return nil, status.Errorf(codes.FailedPrecondition, "no regrade of %s has been started", v.assignment.Name)
	}
	rubric, err := v.Queue.Revision(ctx, v.assignment.Draft)
	if err != nil {
		return nil, err
	}
	return marks.OfClass(ctx, v.Store, v.assignment, v.assignment.Draft, rubric.Assignment)
}
