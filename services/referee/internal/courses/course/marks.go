package course

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) ExtendDeadline(
	ctx context.Context,
	request *coursev1.ExtendDeadlineRequest,
) (*coursev1.ExtendDeadlineResponse, error) {
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return nil, err
	}
	if err := checkLine("the reason", request.GetReason(), maxReasonBytes); err != nil {
		return nil, err
	}
	students, err := v.find(ctx, request.GetStudent())
	if err != nil {
		return nil, err
	}
	a := v.assignment
	var due time.Time // The zero time removes the extension.
	until := "none"
	if request.GetDue() != "" {
		if due, err = deadline.Parse(request.GetDue(), a.Zone, deadline.End); err != nil {
			return nil, invalid("%v", err)
		}
		if !due.After(a.Due) {
			return nil, invalid("an extension must be to after the due time, %s", deadline.Format(a.Due, a.Zone))
		}
		until = deadline.Format(due, a.Zone)
	}
	defer s.Queue.Wake(v.course.ID)
	by := v.action("extend", "%s: %s", a.Name, strings.TrimSuffix(until+": "+request.GetReason(), ": "))
	return &coursev1.ExtendDeadlineResponse{}, s.Store.Extend(ctx, by, a.ID, students, due)
}

func (s *service) OverrideMark(
	ctx context.Context,
	request *coursev1.OverrideMarkRequest,
) (*coursev1.OverrideMarkResponse, error) {
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return nil, err
	}
	if err := checkLine("the reason", request.GetReason(), maxReasonBytes); err != nil {
		return nil, err
	}
	if strings.TrimSpace(request.GetReason()) == "" {
		return nil, invalid("an override needs a reason")
	}
	mark := "none"
	if request.Score != nil {
		inRange := request.GetScore() >= 0 && request.GetScore() <= v.rubric.MaxScore() // false for NaN
		if !inRange {
			return nil, invalid("a mark for %s is from 0 to %g", v.assignment.Name, v.rubric.MaxScore())
		}
		mark = fmt.Sprint(request.GetScore())
	}
	students, err := v.find(ctx, request.GetStudent())
	if err != nil {
		return nil, err
	}
	by := v.action("override", "%s: %s: %s", v.assignment.Name, mark, request.GetReason())
	return &coursev1.OverrideMarkResponse{}, s.Store.Override(
		ctx,
		by,
		v.assignment.ID,
		students,
		request.Score,
		request.GetReason(),
	)
}

func (s *service) ReleaseResults(
	ctx context.Context,
	request *coursev1.ReleaseResultsRequest,
) (*coursev1.ReleaseResultsResponse, error) {
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return nil, err
	}
	by := v.action(undone("release", request.GetUndo()), "%s", v.assignment.Name)
	return &coursev1.ReleaseResultsResponse{}, s.Store.Release(ctx, by, v.assignment.ID, !request.GetUndo())
}

func (s *service) GetMarks(ctx context.Context, request *coursev1.GetMarksRequest) (*coursev1.GetMarksResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	load := v.loadClass
	if request.GetRegrade() {
		load = v.loadRegrade
	}
	class, err := load(ctx)
	if err != nil {
		return nil, err
	}
	response := &coursev1.GetMarksResponse{Pending: uint32(class.Pending(s.Now())), Idle: s.Queue.Idle()}
	var all []marks.Mark
	for _, m := range class.Students {
		mark, err := class.Mark(ctx, m)
		if err != nil {
			return nil, err
		}
		all = append(all, mark)
		shown := showMark(m, mark)
		if request.GetReports() && mark.Whole != nil {
			if shown.Report, err = withoutLogs(*mark.Whole); err != nil {
				return nil, err
			}
		}
		response.Marks = append(response.Marks, shown)
	}
	attention, err := v.attention(ctx, class)
	response.Attention = slices.Concat(marks.SharedCauses(all), attention, marks.Unreadable(all))
	return response, err
}

// attention returns a line for each problem that the staff must act on.
func (v *visit) attention(ctx context.Context, class *marks.Class) ([]string, error) {
	attention := append(class.Failures(), v.stalls(class)...)
	aboutTeams, err := v.teamAttention(ctx, class)
	if err != nil {
		return nil, err
	}
	attention = append(attention, aboutTeams...)
	const advice = "A regrade plays it again, and first shows the marks that would change"
	for _, m := range class.MissingFromTournament() {
		attention = append(
			attention,
			m.Profile.ID+" came back after the release, and is not in the class tournament. "+advice,
		)
	}
	for _, sub := range class.StaleEntrants(v.Now()) {
		attention = append(attention, fmt.Sprintf(
			"Submission %d counts for nobody, but is in the released class tournament. %s", sub.ID, advice))
	}
	ladder, err := v.Store.Ranking(ctx, class.Revision, store.Ladder)
	if ladder.Cause != "" {
		attention = append(attention, "The ladder could not be played: "+ladder.Cause)
	}
	if class.Draft != 0 && class.Revision == class.Live {
		attention = append(attention, "A regrade has been started, and not yet applied or discarded")
	}
	withoutToken := slices.DeleteFunc(slices.Clone(class.Students), func(m store.Member) bool { return m.HasToken })
	if len(withoutToken) > 0 && !class.Released {
		attention = append(
			attention,
			fmt.Sprintf(
				"%s no token, such as %s",
				english.Plural(len(withoutToken), "student has", "students have"),
				withoutToken[0].Profile.ID,
			),
		)
	}
	return attention, err
}

func (s *service) ExportGradebook(
	request *coursev1.ExportGradebookRequest,
	stream grpc.ServerStreamingServer[coursev1.ExportGradebookResponse],
) error {
	ctx := stream.Context()
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return err
	}
	book := gradebook.Book{Title: v.rubric.Name, Column: request.GetCanvasColumn()}
	if len(request.GetRoster()) > 0 {
		if book.Export, err = parseRoster(request.GetRoster(), request.GetColumns()); err != nil {
			return err
		}
	}
	if book.Rows, err = v.rows(ctx, request.GetPartial()); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := book.Write(&file, gradebook.Format(request.GetFormat())); err != nil {
		return invalid("%v", err)
	}
	if err := s.Store.Log(ctx, v.action("export", "%s: %s", v.assignment.Name, request.GetFormat())); err != nil {
		return err
	}
	if warning := book.Warning(gradebook.Format(request.GetFormat())); warning != "" {
		if err := stream.Send(&coursev1.ExportGradebookResponse{Warning: warning}); err != nil {
			return err
		}
	}
	return rpc.Scatter(
		file.Bytes(),
		func(chunk []byte) error { return stream.Send(&coursev1.ExportGradebookResponse{Chunk: chunk}) },
	)
}

// rows returns the gradebook's rows. Unless partial is set, it refuses while any mark is not ready.
func (v *visit) rows(ctx context.Context, partial bool) (rows []gradebook.Row, err error) {
	class, err := v.loadClass(ctx)
	if err != nil {
		return nil, err
	}
	awaitsGrading := false
	awaitsTournament := class.TournamentEntrants(v.Now()) != nil || class.Tournament.Cause != ""
	for _, m := range class.Students {
		mark, err := class.Mark(ctx, m)
		if err != nil {
			return nil, err
		}
		rows = append(rows, mark.Row)
		if mark.PointsSoFar != nil {
			awaitsTournament = true
		} else if mark.AwaitsGrading() {
			awaitsGrading = true
		}
	}
	const advice = ": see `palestra course marks`, or export with --partial"
	switch {
	case awaitsGrading && !partial:
		return nil, status.Error(codes.FailedPrecondition, "some marks are not ready"+advice)
	case awaitsTournament && !partial:
		return nil, status.Error(codes.FailedPrecondition,
			"some marks are not ready until the class tournament is played, after the due time"+advice)
	}
	return rows, nil
}
