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

func (s *service) ListSubmissions(
	ctx context.Context,
	request *coursev1.ListSubmissionsRequest,
) (*coursev1.ListSubmissionsResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	v.asStudent = request.GetAsStudent()
	m, err := v.subject(ctx, request.GetStudent())
	if err != nil {
		return nil, err
	}
	class, err := v.loadStudent(ctx, m)
	if err != nil {
		return nil, err
	}
	work := class.Work(m)
	response := &coursev1.ListSubmissionsResponse{
		Student: showMember(class.InTeam(m)), Assignment: v.showAssignment(class, m),
		SentToday: uint32(sentOn(s.Now(), class.Zone, work)),
	}
	v.previewSubmission(response, class, m)
	response.Overridden = v.showsAll() && class.Overrides(m) != nil
	for _, sub := range slices.Backward(work) {
		shown, _, err := v.showSubmission(ctx, class, sub, m)
		if err != nil {
			return nil, err
		}
		response.Submissions = append(response.Submissions, shown)
	}
	response.Mark, err = v.visibleMark(ctx, class, m)
	return response, err
}

// previewSubmission adds to a response how late a submission would be now, and whether it would be refused.
func (v *visit) previewSubmission(response *coursev1.ListSubmissionsResponse, class *marks.Class, m store.Member) {
	sent := store.Submission{ReceivedAt: v.Now()}
	lateness := class.Lateness(m, sent)
	response.LateSeconds = int64(lateness / time.Second)
	response.LatePercent = class.Rubric.Late.Percent(lateness)

	if v.course.Archived {
		response.Refusal = "the course is archived, so it can only be read"
		return
	}
	student := *v
	student.member = m
	if err := student.admit(class, sent, class.Work(m)); err != nil {
		response.Refusal = status.Convert(err).Message()
	}
}

// subject returns the student whom a call is about.
func (v *visit) subject(ctx context.Context, name string) (store.Member, error) {
	isOwnPreview := v.asStudent && name == ""
	if !v.byStudent() && !isOwnPreview {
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

// open returns a submission. A student gets NotFound unless it is theirs or their team's.
func (s *service) open(ctx context.Context, id uint32) (opened, error) {
	o, err := s.loadSubmission(ctx, id)
	if errors.Is(err, store.ErrNotFound) || status.Code(err) == codes.NotFound {
		err = status.Errorf(codes.NotFound, "you have no submission %d", id)
	}
	return o, err
}

func (s *service) loadSubmission(ctx context.Context, id uint32) (o opened, err error) {
	where := &coursev1.GetHandoutRequest{}
	if where.Course, where.Assignment, err = s.Store.Whereabouts(ctx, id); err != nil {
		return o, err
	}
	if o.visit, err = s.enterAssignment(ctx, where, reading); err != nil {
		return o, err
	}
	var class *marks.Class
	if o.byStudent() {
		class, err = o.loadStudent(ctx, o.member)
	} else {
		class, err = o.loadClass(ctx)
	}
	if err != nil {
		return o, err
	}
	i := slices.IndexFunc(class.Submissions, func(sub store.Submission) bool { return sub.ID == id })
	if i < 0 {
		return o, store.ErrNotFound
	}
	o.stored = class.Submissions[i]
	owners := class.Owners(o.stored)
	if o.byStudent() {
		owners = slices.DeleteFunc(owners, func(m store.Member) bool { return m.ID != o.member.ID })
	}
	if len(owners) == 0 {
		return o, store.ErrNotFound
	}
	err = o.show(ctx, class, owners)
	return o, err
}

// show fills in the submission as the caller sees it, with the marks of some of its owners.
func (o *opened) show(ctx context.Context, class *marks.Class, owners []store.Member) (err error) {
	if o.shown, o.report, err = o.showSubmission(ctx, class, o.stored, owners...); err != nil {
		return err
	}
	for _, earlier := range class.Work(owners[0]) {
		if earlier.ID < o.stored.ID {
			o.shown.PreviousId = earlier.ID
		}
	}
	for _, m := range owners {
		mark, err := o.visibleMark(ctx, class, m)
		if err != nil {
			return err
		}
		if mark != nil {
			o.shown.Marks = append(o.shown.Marks, mark)
		}
	}
	return nil
}

func (s *service) WatchSubmission(
	request *coursev1.WatchSubmissionRequest,
	stream grpc.ServerStreamingServer[coursev1.WatchSubmissionResponse],
) error {
	ctx := stream.Context()
	id := request.GetId()
	defer s.Queue.Unwatch(id)
	var lastSent *coursev1.Submission
	for {
		// The watch begins before the read, so that no change is missed between them.
		changed := s.Queue.Watch(id)
		o, err := s.open(ctx, id)
		if err != nil {
			return err
		}
		if o.report != nil {
			if o.shown.Report, err = json.Marshal(o.report); err != nil {
				return err
			}
		}
		if !proto.Equal(o.shown, lastSent) {
			if err := stream.Send(&coursev1.WatchSubmissionResponse{Submission: o.shown}); err != nil {
				return err
			}
			lastSent = o.shown
		}
		if o.stored.State == store.Graded || o.stored.State == store.Failed {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *service) GetFiles(
	request *coursev1.GetFilesRequest,
	stream grpc.ServerStreamingServer[coursev1.GetFilesResponse],
) error {
	o, err := s.open(stream.Context(), request.GetId())
	if err != nil {
		return err
	}
	archive, err := s.Store.Upload(stream.Context(), o.stored.Sum)
	if err != nil {
		return err
	}
	return rpc.Scatter(
		archive,
		func(chunk []byte) error { return stream.Send(&coursev1.GetFilesResponse{Chunk: chunk}) },
	)
}

func (s *service) GetReplay(
	request *coursev1.GetReplayRequest,
	stream grpc.ServerStreamingServer[coursev1.GetReplayResponse],
) error {
	o, err := s.open(stream.Context(), request.GetId())
	if err != nil {
		return err
	}
	// This check keeps hidden cases hidden. The report has only the matches that the caller may
	// see, so the replay of any other match is refused.
	if !listsMatch(o.report, request.GetKey()) {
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
	return rpc.Scatter(
		encoded,
		func(chunk []byte) error { return stream.Send(&coursev1.GetReplayResponse{Chunk: chunk}) },
	)
}

// listsMatch reports whether a report, which may be nil, has the match with a key.
func listsMatch(report *grading.Report, key string) bool {
	if report == nil {
		return false
	}
	for _, c := range report.Cases {
		for _, match := range c.Matches {
			if match.Key == key {
				return true
			}
		}
	}
	return false
}
