// Package courses is the client of a server's courses, for commands and pages.
package courses

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// MaxRosterBytes keeps a roster small enough for one gRPC message.
const MaxRosterBytes = 3 << 20

// maxAnswerBytes has room for the reports of a large class.
const maxAnswerBytes = 512 << 20

// Client is the course service's client, with its streams made simple.
type Client struct{ coursev1.CourseServiceClient }

// New returns a client.
func New(conn grpc.ClientConnInterface) Client {
	return Client{coursev1.NewCourseServiceClient(largeAnswerConn{conn})}
}

// largeAnswerConn is a connection that takes large answers.
type largeAnswerConn struct{ conn grpc.ClientConnInterface }

func (r largeAnswerConn) Invoke(
	ctx context.Context, method string, request, response any, options ...grpc.CallOption,
) error {
	return r.conn.Invoke(ctx, method, request, response, append(options, grpc.MaxCallRecvMsgSize(maxAnswerBytes))...)
}

func (r largeAnswerConn) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	return r.conn.NewStream(ctx, desc, method, append(options, grpc.MaxCallRecvMsgSize(maxAnswerBytes))...)
}

// upload sends a first message and then some data, and returns the answer.
func upload[Request, Response any](
	ctx context.Context,
	call func(context.Context, ...grpc.CallOption) (grpc.ClientStreamingClient[Request, Response], error),
	first *Request, data []byte, part func(chunk []byte) *Request,
) (*Response, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := call(ctx)
	if err != nil {
		return nil, err
	}
	err = stream.Send(first)
	if err == nil {
		err = rpc.Scatter(data, func(chunk []byte) error { return stream.Send(part(chunk)) })
	}
	if err != nil && !errors.Is(err, io.EOF) { // io.EOF means that the server has already answered
		return nil, err
	}
	return stream.CloseAndRecv()
}

// Download returns the chunks of a call that answers with a file.
func Download[Request, Response any, Chunk interface {
	*Response
	GetChunk() []byte
}](
	ctx context.Context,
	call func(context.Context, *Request, ...grpc.CallOption) (grpc.ServerStreamingClient[Response], error),
	request *Request,
) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := call(ctx, request)
	if err != nil {
		return nil, err
	}
	return rpc.Gather(maxAnswerBytes, func() (Chunk, error) { return stream.Recv() })
}

// Hand submits an archive, and returns the receipt.
func (c Client) Hand(
	ctx context.Context, course, assignment, requestID string, archive []byte,
) (*coursev1.Submission, error) {
	first := &coursev1.SubmitRequest{
		Course: course, Assignment: assignment, RequestId: requestID, Size: uint64(len(archive)),
	}
	return c.submit(ctx, first, archive)
}

// HandOnce is Hand for a form, which a double click sends twice. If the student has just submitted the same files,
// it returns that receipt.
func (c Client) HandOnce(
	ctx context.Context, course, assignment string, files *bundle.Bundle,
) (*coursev1.Submission, error) {
	archive := files.Bytes()
	first := &coursev1.SubmitRequest{
		Course: course, Assignment: assignment, Sha256: files.Sum(), Size: uint64(len(archive)),
	}
	return c.submit(ctx, first, archive)
}

func (c Client) submit(
	ctx context.Context, first *coursev1.SubmitRequest, archive []byte,
) (*coursev1.Submission, error) {
	part := func(chunk []byte) *coursev1.SubmitRequest { return &coursev1.SubmitRequest{Chunk: chunk} }
	response, err := upload(ctx, c.Submit, first, archive, part)
	return response.GetSubmission(), err
}

// Publish publishes an assignment with a zip of its folder, which may be empty.
func (c Client) Publish(
	ctx context.Context, first *coursev1.PublishAssignmentRequest, zip []byte,
) (*coursev1.PublishAssignmentResponse, error) {
	part := func(chunk []byte) *coursev1.PublishAssignmentRequest {
		return &coursev1.PublishAssignmentRequest{Chunk: chunk}
	}
	return upload(ctx, c.PublishAssignment, first, zip, part)
}

// Regrade starts a regrade with a zip of the assignment's folder, which may be empty.
func (c Client) Regrade(ctx context.Context, first *coursev1.StartRegradeRequest, zip []byte) error {
	part := func(chunk []byte) *coursev1.StartRegradeRequest { return &coursev1.StartRegradeRequest{Chunk: chunk} }
	_, err := upload(ctx, c.StartRegrade, first, zip, part)
	return err
}

// Follow watches a submission. It returns it as soon as enough returns true for it, or
// once it will change no more.
func (c Client) Follow(
	ctx context.Context, id uint32, enough func(*coursev1.Submission) bool,
) (*coursev1.Submission, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.WatchSubmission(ctx, &coursev1.WatchSubmissionRequest{Id: id})
	if err != nil {
		return nil, err
	}
	var latest *coursev1.Submission
	for {
		update, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return latest, nil
		}
		if err != nil {
			return latest, err
		}
		latest = update.GetSubmission()
		if enough(latest) {
			return latest, nil
		}
	}
}

// Submission returns a submission as it is now.
func (c Client) Submission(ctx context.Context, id uint32) (*coursev1.Submission, error) {
	return c.Follow(ctx, id, func(*coursev1.Submission) bool { return true })
}

// Replay returns the record of a match in a submission's report.
func (c Client) Replay(ctx context.Context, id uint32, key string) (*referee.Record, error) {
	encoded, err := Download(ctx, c.GetReplay, &coursev1.GetReplayRequest{Id: id, Key: key})
	if err != nil {
		return nil, err
	}
	record := new(referee.Record)
	return record, record.UnmarshalBinary(encoded)
}
