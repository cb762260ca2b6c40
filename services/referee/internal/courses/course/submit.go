package course

import (
	"context"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// What one student may send, whatever the assignment allows.
	uploadsPerMinute = 10
	maxStoredBytes   = 512 << 20 // with their team, for one assignment

	maxUnpacking      = 4 // at once, for the sake of memory
	maxRequestIDBytes = 100
)

func (s *service) Submit(stream grpc.ClientStreamingServer[coursev1.SubmitRequest, coursev1.SubmitResponse]) error {
	ctx := stream.Context()
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	v, err := s.enterAssignment(ctx, request, changing)
	if err != nil {
		return err
	}
	class, err := v.loadStudent(ctx, v.member)
	if err != nil {
		return err
	}
	sent := store.Submission{
		Assignment: class.ID, Author: v.member.ID, ReceivedAt: s.Now(),
		RequestID: request.GetRequestId(), Sum: request.GetSha256(),
	}
	// A repeat gets the first receipt again, even after the close or at the day's limit.
	stored, isRepeat := sent.Repeats(class.Work(v.member))
	if !isRepeat {
		if stored, err = v.receive(ctx, class, sent, request, stream.Recv); err != nil {
			return err
		}
	}
	s.Queue.Wake(v.course.ID)
	return stream.SendAndClose(&coursev1.SubmitResponse{Submission: v.showReceipt(class, v.member, stored)})
}

// receive reads and stores a submission's files. It makes every check that it can before it
// reads them, so that a refusal is quick.
func (v *visit) receive(ctx context.Context, class *marks.Class, sent store.Submission, first *coursev1.SubmitRequest,
	next func() (*coursev1.SubmitRequest, error),
) (store.Submission, error) {
	if len(sent.RequestID) > maxRequestIDBytes {
		return sent, invalid("a request id may have %d bytes", maxRequestIDBytes)
	}
	if first.GetSize() > courseapi.MaxSubmissionBytes {
		return sent, courseapi.SubmissionTooLarge()
	}
	if err := v.admit(class, sent, class.Work(v.member)); err != nil {
		return sent, err
	}
	if !v.uploadLimiter().AllowN(v.Now(), 1) {
		return sent, status.Errorf(
			codes.ResourceExhausted,
			"a student may upload %d times a minute: wait a few seconds",
			uploadsPerMinute,
		)
	}
	done, err := v.caller.BeginUpload(ctx)
	if err != nil {
		return sent, err
	}
	defer done()
	archive, err := gather(courseapi.MaxSubmissionBytes, first, next)
	if err != nil {
		return sent, err
	}

	// The time is taken before the wait to unpack, which must not make a student late.
	sent.ReceivedAt = v.Now()
	if err := v.unpacking.Acquire(ctx, 1); err != nil {
		return sent, err
	}
	defer v.unpacking.Release(1)
	files, err := bundle.Open(archive)
	if err != nil {
		return sent, invalid("%v", err)
	}
	sent.Size = int64(len(files.Bytes()))
	if sent.Size > courseapi.MaxSubmissionBytes {
		return sent, courseapi.SubmissionTooLarge()
	}
	// The store checks again in its transaction, in case another upload has ended meanwhile.
	admit := func(others []store.Submission) error { return v.admit(class, sent, others) }
	return v.Store.AddSubmission(ctx, sent, files, admit)
}

// uploadLimiter returns the limiter of the caller's uploads.
func (v *visit) uploadLimiter() *rate.Limiter {
	fresh := rate.NewLimiter(rate.Every(time.Minute/uploadsPerMinute), uploadsPerMinute)
	limiter, _ := v.uploadLimiters.LoadOrStore(v.member.ID, fresh)
	return limiter.(*rate.Limiter)
}

// admit returns an error if the assignment does not accept a submission. The others are the
// earlier ones of the student and their team.
func (v *visit) admit(class *marks.Class, sent store.Submission, others []store.Submission) error {
	closes := class.ClosesFor(v.member)
	if !closes.IsZero() && sent.ReceivedAt.Truncate(time.Second).After(closes) {
		return status.Errorf(
			codes.FailedPrecondition,
			"%s closed on %s",
			class.Name,
			deadline.Format(closes, class.Zone),
		)
	}
	most := int(class.PerDay)
	if most > 0 && sentOn(sent.ReceivedAt, class.Zone, others) >= most {
		return status.Errorf(codes.ResourceExhausted, "%s takes %s a day: the count starts again at midnight in %s",
			class.Name, english.Plural(most, "submission", "submissions"), class.Zone)
	}
	size := sent.Size
	for _, other := range others {
		size += other.Size
	}
	if size > maxStoredBytes {
		return status.Errorf(
			codes.ResourceExhausted,
			"your submissions to one assignment may take %d MiB together: send fewer files",
			maxStoredBytes>>20,
		)
	}
	return nil
}

// sentOn counts the submissions since the start of a time's day.
func sentOn(day time.Time, zone string, work []store.Submission) (count int) {
	midnight := deadline.Midnight(day, zone)
	for _, sub := range work {
		if !sub.ReceivedAt.Before(midnight) {
			count++
		}
	}
	return count
}
