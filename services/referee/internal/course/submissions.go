package course

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/register"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) ListSubmissions(ctx context.Context, request *coursev1.ListSubmissionsRequest) (*coursev1.ListSubmissionsResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	m, err := v.subject(ctx, request.GetStudent())
	if err != nil {
		return nil, err
	}
	sheet, err := v.sheetOf(ctx, m)
	if err != nil {
		return nil, err
	}
	work := sheet.Work(m)
	response := &coursev1.ListSubmissionsResponse{
		Student: showMember(m), Assignment: v.showAssignment(sheet, m), SentToday: uint32(sentOn(s.Now(), sheet.Zone, work)),
	}
	for _, sub := range slices.Backward(work) {
		shown, _, err := v.showSubmission(ctx, sheet, m, sub)
		if err != nil {
			return nil, err
		}
		response.Submissions = append(response.Submissions, shown)
	}
	if v.audience() == grading.BeforeRelease {
		return response, nil
	}
	mark, err := sheet.Mark(ctx, m)
	if response.Mark = showMark(m, mark); v.byStudent() { // these tell of hidden cases
		response.Mark.Status, response.Mark.Note = "", ""
	}
	return response, err
}

// subject returns the student whom a call is about.
func (v *visit) subject(ctx context.Context, name string) (store.Member, error) {
	if !v.byStudent() {
		found, err := v.find(ctx, name)
		if err != nil {
			return store.Member{}, err
		}
		return found[0], nil
	}
	if name != "" && roster.Fold(name) != roster.Fold(v.member.Profile.ID) {
		return store.Member{}, status.Error(codes.PermissionDenied, "a student sees only their own work")
	}
	return v.member, nil
}

// opened is a submission as a caller may see it.
type opened struct {
	*visit
	stored store.Submission
	shown  *coursev1.Submission
	report *grading.Report // or nil
}

// open returns a submission. To a student, one that is not theirs or their team's is not there.
func (s *service) open(ctx context.Context, id uint32) (opened, error) {
	o, err := s.look(ctx, id)
	if errors.Is(err, store.ErrNotFound) || status.Code(err) == codes.NotFound {
		err = status.Errorf(codes.NotFound, "you have no submission %d", id)
	}
	return o, err
}

func (s *service) look(ctx context.Context, id uint32) (o opened, err error) {
	where := &coursev1.GetHandoutRequest{}
	if where.Course, where.Assignment, err = s.Store.Whereabouts(ctx, id); err != nil {
		return o, err
	}
	if o.visit, err = s.enterAssignment(ctx, where, reading); err != nil {
		return o, err
	}
	m := o.member
	if !o.byStudent() {
		if m, err = o.owner(ctx, id); err != nil {
			return o, err
		}
	}
	var sheet *register.Sheet
	if sheet, err = o.sheetOf(ctx, m); err != nil {
		return o, err
	}
	work := sheet.Work(m)
	i := slices.IndexFunc(work, func(sub store.Submission) bool { return sub.ID == id })
	if i < 0 {
		return o, store.ErrNotFound
	}
	o.stored = work[i]
	o.shown, o.report, err = o.showSubmission(ctx, sheet, m, o.stored)
	return o, err
}

// owner returns a submission's author or, if they have been erased, one of their team.
func (v *visit) owner(ctx context.Context, id uint32) (store.Member, error) {
	sub, err := v.Store.Submission(ctx, id)
	if err != nil {
		return store.Member{}, err
	}
	students, err := v.members(ctx, access.Student)
	for _, m := range students {
		if m.ID == sub.Author || sub.Author == 0 && m.Team() == sub.Team {
			return m, nil
		}
	}
	return store.Member{}, cmp.Or(err, store.ErrNotFound)
}

func (s *service) WatchSubmission(request *coursev1.WatchSubmissionRequest, stream grpc.ServerStreamingServer[coursev1.WatchSubmissionResponse]) error {
	ctx, id := stream.Context(), request.GetId()
	defer s.Desk.Unwatch(id)
	for last := (*coursev1.Submission)(nil); ; {
		changed := s.Desk.Watch(id)
		o, err := s.open(ctx, id)
		if err == nil && o.report != nil {
			o.shown.Report, err = json.Marshal(o.report)
		}
		if err == nil && !proto.Equal(o.shown, last) {
			last, err = o.shown, stream.Send(&coursev1.WatchSubmissionResponse{Submission: o.shown})
		}
		if err != nil || o.stored.State == store.Graded || o.stored.State == store.Failed {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *service) GetFiles(request *coursev1.GetFilesRequest, stream grpc.ServerStreamingServer[coursev1.GetFilesResponse]) error {
	o, err := s.open(stream.Context(), request.GetId())
	if err != nil {
		return err
	}
	archive, err := s.Store.Upload(stream.Context(), o.stored.Sum)
	if err != nil {
		return err
	}
	return rpc.Scatter(archive, func(chunk []byte) error { return stream.Send(&coursev1.GetFilesResponse{Chunk: chunk}) })
}

func (s *service) GetReplay(request *coursev1.GetReplayRequest, stream grpc.ServerStreamingServer[coursev1.GetReplayResponse]) error {
	o, err := s.open(stream.Context(), request.GetId())
	if err != nil {
		return err
	}
	named := func(m grading.Match) bool { return m.Key == request.GetKey() }
	if o.report == nil || !slices.ContainsFunc(o.report.Cases, func(c grading.Case) bool { return slices.ContainsFunc(c.Matches, named) }) {
		return status.Error(codes.NotFound, "the report has no such match")
	}
	record, err := s.Store.Replay(stream.Context(), o.rubric.Era, request.GetKey())
	if err != nil {
		return err
	}
	encoded, err := record.MarshalBinary()
	if err != nil {
		return err
	}
	return rpc.Scatter(encoded, func(chunk []byte) error { return stream.Send(&coursev1.GetReplayResponse{Chunk: chunk}) })
}
