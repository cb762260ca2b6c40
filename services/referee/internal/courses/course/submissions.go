package course

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) ListSubmissions(ctx context.Context, request *coursev1.ListSubmissionsRequest) (*coursev1.ListSubmissionsResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	v.asStudent = request.GetAsStudent()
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
		Student: showMember(sheet.InTeam(m)), Assignment: v.showAssignment(sheet, m),
		SentToday: uint32(sentOn(s.Now(), sheet.Zone, work)),
	}
	v.foresee(response, sheet, m)
	response.Overridden = v.showsAll() && sheet.Overrides(m) != nil
	for _, sub := range slices.Backward(work) {
		shown, _, err := v.showSubmission(ctx, sheet, sub, m)
		if err != nil {
			return nil, err
		}
		response.Submissions = append(response.Submissions, shown)
	}
	response.Mark, err = v.visibleMark(ctx, sheet, m)
	return response, err
}

// foresee adds to an answer what would become of a submission that a student sent now.
func (v *visit) foresee(response *coursev1.ListSubmissionsResponse, sheet *marks.Sheet, m store.Member) {
	sent := store.Submission{ReceivedAt: v.Now()}
	lateness := sheet.Lateness(m, sent)
	response.LateSeconds = int64(lateness / time.Second)
	response.LatePercent = sheet.Rubric.Late.Percent(lateness)

	student := *v
	student.member = m
	if v.course.Archived {
		response.Refusal = "the course is archived, so it can only be read"
	} else if err := student.admit(sheet, sent, sheet.Work(m)); err != nil {
		response.Refusal = status.Convert(err).Message()
	}
}

// subject returns the student whom a call is about.
func (v *visit) subject(ctx context.Context, name string) (store.Member, error) {
	if !v.byStudent() && (name != "" || !v.asStudent) {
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
	var sheet *marks.Sheet
	if o.byStudent() {
		sheet, err = o.sheetOf(ctx, o.member)
	} else {
		sheet, err = o.classSheet(ctx)
	}
	if err != nil {
		return o, err
	}
	i := slices.IndexFunc(sheet.Submissions, func(sub store.Submission) bool { return sub.ID == id })
	if i < 0 {
		return o, store.ErrNotFound
	}
	o.stored = sheet.Submissions[i]
	owners := sheet.Owners(o.stored)
	if o.byStudent() {
		owners = slices.DeleteFunc(owners, func(m store.Member) bool { return m.ID != o.member.ID })
	}
	if len(owners) == 0 {
		return o, store.ErrNotFound
	}
	err = o.show(ctx, sheet, owners)
	return o, err
}

// show fills in the submission as the caller sees it, with the marks of some of its owners.
func (o *opened) show(ctx context.Context, sheet *marks.Sheet, owners []store.Member) (err error) {
	if o.shown, o.report, err = o.showSubmission(ctx, sheet, o.stored, owners...); err != nil {
		return err
	}
	for _, earlier := range sheet.Work(owners[0]) {
		if earlier.ID < o.stored.ID {
			o.shown.PreviousId = earlier.ID
		}
	}
	for _, m := range owners {
		mark, err := o.visibleMark(ctx, sheet, m)
		if err != nil {
			return err
		}
		if mark != nil {
			o.shown.Marks = append(o.shown.Marks, mark)
		}
	}
	return nil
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
	record, err := s.Store.Replay(stream.Context(), o.rubric.ResultSet, request.GetKey())
	if err != nil {
		return err
	}
	encoded, err := record.MarshalBinary()
	if err != nil {
		return err
	}
	return rpc.Scatter(encoded, func(chunk []byte) error { return stream.Send(&coursev1.GetReplayResponse{Chunk: chunk}) })
}
