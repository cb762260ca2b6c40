package course

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"reflect"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const maxAssignments = 100

// gather returns the chunks of a stream whose first message has been received.
func gather[Message interface{ GetChunk() []byte }](
	limit int,
	first Message,
	receive func() (Message, error),
) ([]byte, error) {
	begun := false
	return rpc.Gather(limit, func() (Message, error) {
		if begun {
			return receive()
		}
		begun = true
		return first, nil
	})
}

// folder is an assignment's files, after they have been checked.
type folder struct {
	store.Files
	loaded *assignment.Assignment
}

// receiveFiles returns the assignment that a stream brings, checked, or nil if it brings none.
func receiveFiles[Message interface{ GetChunk() []byte }](
	ctx context.Context,
	v *visit,
	first Message,
	receive func() (Message, error),
) (*folder, error) {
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
	// Load refuses an agent that is a command or a host.
	a, err := v.Queue.Load(archive)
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
	// The files are packed again, so that the same files always give the same zip.
	needed, err := zipOf(a.FilesWithStatement())
	return &folder{Files: store.Files{Zip: needed, Agents: a.Bundles()}, loaded: a}, err
}

func (s *service) PublishAssignment(
	stream grpc.ClientStreamingServer[coursev1.PublishAssignmentRequest, coursev1.PublishAssignmentResponse],
) error {
	ctx := stream.Context()
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	v, err := s.enter(ctx, request.GetCourse(), changing)
	if err != nil {
		return err
	}
	if err := checkName("an assignment", request.GetAssignment()); err != nil {
		return err
	}
	files, err := receiveFiles(ctx, v, request, stream.Recv)
	if err != nil {
		return err
	}
	if err := v.publish(ctx, request.GetAssignment(), request.GetTerms(), files); err != nil {
		return err
	}
	s.Queue.Wake(v.course.ID)
	if v, err = s.enterAssignment(ctx, request, reading); err != nil {
		return err
	}
	class, err := v.loadStudent(ctx, v.member)
	if err != nil {
		return err
	}
	response := &coursev1.PublishAssignmentResponse{Assignment: v.showAssignment(class, v.member)}
	if files != nil {
		response.Warnings = files.loaded.Warnings
		if err := s.Queue.TryEnvironment(ctx, files.loaded); err != nil {
			response.Warnings = append(response.Warnings, courseapi.EnvironmentWarning+remote.Plain(err))
		}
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
	gradingChanged, statementChanged, err := v.differences(ctx, a, sent)
	if err != nil {
		return err
	}
	var files *store.Files
	if gradingChanged {
		files = &sent.Files
	}
	by := v.action("publish", "%s: %s", name, describeTerms(terms, gradingChanged || statementChanged))
	err = v.Store.Publish(ctx, by, name, terms, files)
	switch {
	case errors.Is(err, store.ErrSubmitted):
		return status.Errorf(codes.FailedPrecondition,
			"%s has submissions, so its files change only by a regrade: see `palestra course regrade --help`", name)
	case err == nil && statementChanged && !gradingChanged:
		return v.Queue.Restate(ctx, a.Live, sent.Zip)
	}
	return err
}

// differences reports whether a folder, which may be nil, differs from a stored assignment in the
// files that marks depend on, and whether it differs in its statement.
func (v *visit) differences(
	ctx context.Context,
	a store.Assignment,
	sent *folder,
) (gradingChanged, statementChanged bool, err error) {
	if sent == nil || a.Live == 0 {
		return sent != nil, false, nil
	}
	live, err := v.Queue.Revision(ctx, a.Live)
	if err != nil {
		return false, false, err
	}
	gradingChanged = !maps.EqualFunc(live.Files(), sent.loaded.Files(), bytes.Equal)
	return gradingChanged, !reflect.DeepEqual(live.Statement, sent.loaded.Statement), nil
}

// firstTerms returns the default terms of a new assignment, or an error if it cannot be added.
func (v *visit) firstTerms(ctx context.Context, name string, files *folder) (store.Terms, error) {
	others, err := v.Store.Assignments(ctx, v.course.ID)
	if err != nil {
		return store.Terms{}, err
	}
	if files == nil {
		return store.Terms{}, invalid("%s is a new assignment, so it needs its folder", name)
	}
	if len(others) >= maxAssignments {
		return store.Terms{}, invalid("a course may have %d assignments", maxAssignments)
	}
	now := v.Now().Truncate(time.Second)
	return store.Terms{Zone: v.course.Zone, Opens: now, Counts: marks.Last, Leaderboard: true}, nil
}
