package course

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/gradequeue"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) GetQueue(ctx context.Context, request *coursev1.GetQueueRequest) (*coursev1.GetQueueResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading)
	if err != nil {
		return nil, err
	}
	assignments, err := s.Store.Assignments(ctx, v.course.ID)
	if err != nil {
		return nil, err
	}
	response := &coursev1.GetQueueResponse{}
	for _, a := range assignments {
		ungraded, err := s.Store.Ungraded(ctx, a.ID)
		if err != nil {
			return nil, err
		}
		for _, sub := range ungraded {
			response.Jobs = append(response.Jobs, s.showJob(a, sub))
		}
	}
	slices.SortStableFunc(
		response.GetJobs(),
		func(a, b *coursev1.Job) int { return cmp.Compare(a.GetSubmissionId(), b.GetSubmissionId()) },
	)
	return response, nil
}

func (s *service) RetryGrading(
	ctx context.Context,
	request *coursev1.RetryGradingRequest,
) (*coursev1.RetryGradingResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), changing)
	if err != nil {
		return nil, err
	}
	defer s.Queue.Wake(v.course.ID)
	count, err := s.Store.RetryFailed(ctx, v.action("retry", ""))
	return &coursev1.RetryGradingResponse{Retried: uint32(count)}, err
}

func (s *service) DropGrading(
	ctx context.Context, request *coursev1.DropGradingRequest,
) (*coursev1.DropGradingResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), changing)
	if err != nil {
		return nil, err
	}
	id := request.GetSubmissionId()
	a, err := v.awaitingAssignment(ctx, id)
	if err == nil {
		scope := gradequeue.Scope{Course: v.course.ID, Assignment: a.ID, Submission: id}
		by := v.action("drop", "%s: submission %d", a.Name, id)
		err = s.Queue.Pause(scope, func() error { return s.Store.DropJobs(ctx, by, id) })
	}
	if errors.Is(err, store.ErrNotFound) {
		err = status.Errorf(codes.NotFound, "the queue of %s has no submission %d", v.course.Name, id)
	}
	return &coursev1.DropGradingResponse{}, err
}

// awaitingAssignment returns the assignment of the course that has yet to grade a submission.
func (v *visit) awaitingAssignment(ctx context.Context, submission uint32) (store.Assignment, error) {
	assignments, err := v.Store.Assignments(ctx, v.course.ID)
	if err != nil {
		return store.Assignment{}, err
	}
	for _, a := range assignments {
		ungraded, err := v.Store.Ungraded(ctx, a.ID)
		if err != nil ||
			slices.ContainsFunc(ungraded, func(sub store.Submission) bool { return sub.ID == submission }) {
			return a, err
		}
	}
	return store.Assignment{}, store.ErrNotFound
}

// stalls says, once for each reason, why no worker plays some of a class's matches.
func (v *visit) stalls(class *marks.Class) (stalls []string) {
	for _, sub := range class.Submissions {
		progress, _ := v.Queue.Progress(sub)
		line := "Grading is " + progress.Stalled + ". To go on without a submission, use `palestra course queue --drop`"
		if progress.Stalled != "" && !slices.Contains(stalls, line) {
			stalls = append(stalls, line)
		}
	}
	if reason := v.Queue.RankingStalled(class.Revision, store.ClassTournament); reason != "" {
		stalls = append(stalls, "The class tournament is "+reason)
	}
	if reason := v.Queue.RankingStalled(class.Revision, store.Ladder); reason != "" {
		stalls = append(stalls, "The ladder is "+reason)
	}
	return stalls
}
