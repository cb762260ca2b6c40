package course

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/gradequeue"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	maxAssignments = 100
	never          = "never"
)

// gather returns the chunks of a stream whose first message has been received.
func gather[Message interface{ GetChunk() []byte }](limit int, first Message, receive func() (Message, error)) ([]byte, error) {
	begun := false
	return rpc.Gather(limit, func() (Message, error) {
		if begun {
			return receive()
		}
		begun = true
		return first, nil
	})
}

// receiveFiles returns the assignment that a stream brings, checked, or nil if it brings none.
func receiveFiles[Message interface{ GetChunk() []byte }](ctx context.Context, v *visit, first Message, receive func() (Message, error)) (*store.Files, error) {
	done, err := v.caller.BeginUpload(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	archive, err := gather(bundle.MaxBytes, first, receive)
	if len(archive) == 0 {
		return nil, err
	}
	return v.checkFiles(archive)
}

func (v *visit) checkFiles(archive []byte) (*store.Files, error) {
	a, err := v.Desk.Load(archive) // which refuses an agent that is a command or a host
	if err == nil {
		err = a.CheckBuiltIns(func(spec *matchv1.Spec) error { return v.CheckSeat(spec.GetSeats()[0], a.Game) })
	}
	if err != nil {
		return nil, invalid("%v", err)
	}
	var needed bytes.Buffer // the same zip for the same files
	err = handout.Files(a.Files()).WriteZip(&needed)
	return &store.Files{Zip: needed.Bytes(), Agents: a.Bundles()}, err
}

func (s *service) PublishAssignment(stream grpc.ClientStreamingServer[coursev1.PublishAssignmentRequest, coursev1.PublishAssignmentResponse]) error {
	ctx := stream.Context()
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	v, err := s.enter(ctx, request.GetCourse(), changing)
	if err = cmp.Or(err, checkName("an assignment", request.GetAssignment())); err != nil {
		return err
	}
	files, err := receiveFiles(ctx, v, request, stream.Recv)
	if err != nil {
		return err
	}
	if err := v.publish(ctx, request.GetAssignment(), request.GetTerms(), files); err != nil {
		return err
	}
	s.Desk.Wake(v.course.ID)
	if v, err = s.enterAssignment(ctx, request, reading); err != nil {
		return err
	}
	sheet, err := v.sheetOf(ctx, v.member)
	if err != nil {
		return err
	}
	return stream.SendAndClose(&coursev1.PublishAssignmentResponse{Assignment: v.showAssignment(sheet, v.member)})
}

func (v *visit) publish(ctx context.Context, name string, asked *coursev1.Terms, files *store.Files) error {
	v.editing.Lock()
	defer v.editing.Unlock()
	a, err := v.Store.Assignment(ctx, v.course.ID, name)
	if errors.Is(err, store.ErrNotFound) {
		a.Terms, err = v.firstTerms(ctx, name, files)
	} else if err == nil && files != nil {
		var live []byte
		if live, _, err = v.Store.Revision(ctx, a.Live); bytes.Equal(live, files.Zip) {
			files = nil
		}
	}
	if err != nil {
		return err
	}
	terms, err := amend(a.Terms, asked)
	if err != nil {
		return invalid("%v", err)
	}
	err = v.Store.Publish(ctx, v.action("publish", "%s: %s", name, describeTerms(terms, files != nil)), name, terms, files)
	if errors.Is(err, store.ErrSubmitted) {
		return status.Errorf(codes.FailedPrecondition, "%s has submissions, so its files change only by a regrade: see `palestra course regrade --help`", name)
	}
	return err
}

func (v *visit) firstTerms(ctx context.Context, name string, files *store.Files) (store.Terms, error) {
	others, err := v.Store.Assignments(ctx, v.course.ID)
	switch {
	case err != nil:
	case files == nil:
		err = invalid("%s is a new assignment, so it needs its folder", name)
	case len(others) >= maxAssignments:
		err = invalid("a course may have %d assignments", maxAssignments)
	}
	return store.Terms{Zone: v.course.Zone, Opens: v.Now().Truncate(time.Second), Counts: marks.Last, Leaderboard: true}, err
}

// amend returns some terms with the changes that are asked for.
func amend(t store.Terms, asked *coursev1.Terms) (_ store.Terms, err error) {
	asked = cmp.Or(asked, &coursev1.Terms{})
	set(&t.Zone, asked.Zone)
	set(&t.PerDay, asked.PerDay)
	set(&t.Counts, asked.Counts)
	set(&t.Teams, asked.Teams)
	set(&t.Leaderboard, asked.Leaderboard)
	if _, err := deadline.Zone(t.Zone); err != nil {
		return t, err
	}
	read := func(into *time.Time, text *string, edge deadline.Edge) {
		if text != nil && err == nil {
			*into, err = deadline.Parse(*text, t.Zone, edge)
		}
	}
	read(&t.Opens, asked.Opens, deadline.Start)
	read(&t.Due, asked.Due, deadline.End)
	if asked.GetCloses() == never {
		t.Closes = time.Time{}
	} else {
		read(&t.Closes, asked.Closes, deadline.End)
	}
	switch {
	case err != nil:
	case t.Due.IsZero():
		err = errors.New("a new assignment needs a due time")
	case !t.Opens.Before(t.Due):
		err = fmt.Errorf("it opens on %s, so it must be due after that", deadline.Format(t.Opens, t.Zone))
	case !t.Closes.IsZero() && t.Closes.Before(t.Due):
		err = fmt.Errorf("it would close on %s, before it is due", deadline.Format(t.Closes, t.Zone))
	case t.Counts != marks.Last && t.Counts != marks.Best:
		err = fmt.Errorf("the submission that counts is the last or the best, not %.40q", t.Counts)
	}
	return t, err
}

func set[T any](into, value *T) {
	if value != nil {
		*into = *value
	}
}

func describeTerms(t store.Terms, newFiles bool) string {
	closes := never
	if !t.Closes.IsZero() {
		closes = deadline.Format(t.Closes, t.Zone)
	}
	return fmt.Sprintf("opens %s, due %s, closes %s, per day %d, counts %s, teams %t, leaderboard %t, new files %t",
		deadline.Format(t.Opens, t.Zone), deadline.Format(t.Due, t.Zone), closes, t.PerDay, t.Counts, t.Teams, t.Leaderboard, newFiles)
}

func (s *service) StartRegrade(stream grpc.ClientStreamingServer[coursev1.StartRegradeRequest, coursev1.StartRegradeResponse]) error {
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
		files = &store.Files{Agents: v.rubric.Bundles()}
		if files.Zip, _, err = s.Store.Revision(ctx, v.assignment.Live); err != nil {
			return err
		}
	}
	err = s.Desk.Pause(v.scope(), func() error {
		return s.Store.StartRegrade(ctx, by, v.assignment.ID, *files, request.GetFresh())
	})
	if err != nil {
		return err
	}
	return stream.SendAndClose(&coursev1.StartRegradeResponse{})
}

func (s *service) FinishRegrade(ctx context.Context, request *coursev1.FinishRegradeRequest) (*coursev1.FinishRegradeResponse, error) {
	// A call that is refused must not interrupt any grading.
	v, err := s.checkFinish(ctx, request)
	if err != nil {
		return nil, err
	}
	return &coursev1.FinishRegradeResponse{}, s.Desk.Pause(v.scope(), func() error {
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
	draft, err := v.draftSheet(ctx)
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
		return nil, status.Errorf(codes.FailedPrecondition, "the regrade has %d left to grade: see `palestra course queue`", left)
	}
	return v, nil
}

// scope returns the grading and ranking of the visit's assignment.
func (v *visit) scope() gradequeue.Scope {
	return gradequeue.Scope{Course: v.course.ID, Assignment: v.assignment.ID}
}

func (v *visit) draftSheet(ctx context.Context) (*marks.Sheet, error) {
	if v.assignment.Draft == 0 {
		return nil, status.Errorf(codes.FailedPrecondition, "no regrade of %s has been started", v.assignment.Name)
	}
	rubric, err := v.Desk.Rubric(ctx, v.assignment.Draft)
	if err != nil {
		return nil, err
	}
	return marks.OfClass(ctx, v.Store, v.assignment, v.assignment.Draft, rubric.Assignment)
}

func (s *service) GetHandout(request *coursev1.GetHandoutRequest, stream grpc.ServerStreamingServer[coursev1.GetHandoutResponse]) error {
	v, err := s.enterAssignment(stream.Context(), request, reading)
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	if err := handout.Handout(v.rubric.Assignment).WriteZip(&archive); err != nil {
		return err
	}
	return rpc.Scatter(archive.Bytes(), func(chunk []byte) error { return stream.Send(&coursev1.GetHandoutResponse{Chunk: chunk}) })
}
