package course

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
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

// folder is the files of an assignment that have been checked.
type folder struct {
	store.Files
	loaded *assignment.Assignment
}

// receiveFiles returns the assignment that a stream brings, checked, or nil if it brings none.
func receiveFiles[Message interface{ GetChunk() []byte }](ctx context.Context, v *visit, first Message, receive func() (Message, error)) (*folder, error) {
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

func (v *visit) checkFiles(archive []byte) (*folder, error) {
	a, err := v.Desk.Load(archive) // which refuses an agent that is a command or a host
	if err == nil {
		err = a.CheckBuiltIns(func(spec *matchv1.Spec) error { return v.CheckSeat(spec.GetSeats()[0], a.Kind) })
	}
	if err != nil {
		return nil, invalid("%v", err)
	}
	if external.IsService(game.DefinitionOf(a.Kind).GetProgram()) && v.caller.Role != access.Admin {
		const problem = "only an admin may name a game's service: put the game's program in its folder"
		return nil, status.Error(codes.PermissionDenied, problem)
	}
	needed, err := zipOf(a.FilesWithStatement()) // the same zip for the same files
	return &folder{Files: store.Files{Zip: needed, Agents: a.Bundles()}, loaded: a}, err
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
	response := &coursev1.PublishAssignmentResponse{Assignment: v.showAssignment(sheet, v.member)}
	if files != nil {
		response.Warnings = files.loaded.Warnings
	}
	return stream.SendAndClose(response)
}

func (v *visit) publish(ctx context.Context, name string, asked *coursev1.Terms, sent *folder) error {
	v.editing.Lock()
	defer v.editing.Unlock()
	a, err := v.Store.Assignment(ctx, v.course.ID, name)
	if errors.Is(err, store.ErrNotFound) {
		a.Terms, err = v.firstTerms(ctx, name, sent)
	}
	if err != nil {
		return err
	}
	terms, err := amend(a.Terms, asked)
	if err != nil {
		return invalid("%v", err)
	}
	graded, stated, err := v.differences(ctx, a, sent)
	if err != nil {
		return err
	}
	var files *store.Files
	if graded {
		files = &sent.Files
	}
	by := v.action("publish", "%s: %s", name, describeTerms(terms, graded || stated))
	err = v.Store.Publish(ctx, by, name, terms, files)
	switch {
	case errors.Is(err, store.ErrSubmitted):
		return status.Errorf(codes.FailedPrecondition,
			"%s has submissions, so its files change only by a regrade: see `palestra course regrade --help`", name)
	case err == nil && stated && !graded:
		return v.Desk.Restate(ctx, a.Live, sent.Zip)
	}
	return err
}

// differences reports whether a folder, which may be nil, differs from a stored assignment in the
// files that marks depend on, and whether it differs in its statement.
func (v *visit) differences(ctx context.Context, a store.Assignment, sent *folder) (graded, stated bool, err error) {
	if sent == nil || a.Live == 0 {
		return sent != nil, false, nil
	}
	live, err := v.Desk.Rubric(ctx, a.Live)
	if err != nil {
		return false, false, err
	}
	graded = !maps.EqualFunc(live.Files(), sent.loaded.Files(), bytes.Equal)
	return graded, !reflect.DeepEqual(live.Statement, sent.loaded.Statement), nil
}

func (v *visit) firstTerms(ctx context.Context, name string, files *folder) (store.Terms, error) {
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
