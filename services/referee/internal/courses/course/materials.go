package course

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
)

// This file has what a student needs to begin: the handout, the statement and the starters.

func zipOf(files handout.Files) ([]byte, error) {
	var archive bytes.Buffer
	err := files.WriteZip(&archive)
	return archive.Bytes(), err
}

func (s *service) GetHandout(
	request *coursev1.GetHandoutRequest, stream grpc.ServerStreamingServer[coursev1.GetHandoutResponse],
) error {
	v, err := s.enterAssignment(stream.Context(), request, reading)
	if err != nil {
		return err
	}
	files := handout.Handout(v.rubric.Assignment)
	if request.GetWithHidden() {
		if v.byStudent() {
			return status.Error(codes.PermissionDenied, "only the staff get the hidden part")
		}
		files = handout.Whole(v.rubric.Assignment)
	}
	archive, err := zipOf(files)
	if err != nil {
		return err
	}
	return rpc.Scatter(archive, func(chunk []byte) error {
		return stream.Send(&coursev1.GetHandoutResponse{Chunk: chunk})
	})
}

func (s *service) GetStatement(
	ctx context.Context, request *coursev1.GetStatementRequest,
) (*coursev1.GetStatementResponse, error) {
	v, err := s.enterAssignment(ctx, request, reading)
	if err != nil {
		return nil, err
	}
	return &coursev1.GetStatementResponse{
		Markdown:    v.rubric.Statement.Markdown,
		Attachments: slices.Sorted(maps.Keys(v.rubric.Statement.Attachments)),
		Languages:   v.rubric.Languages,
		Starters:    handout.StarterLanguages(v.rubric.Assignment),
	}, nil
}

func (s *service) GetAttachment(
	request *coursev1.GetAttachmentRequest, stream grpc.ServerStreamingServer[coursev1.GetAttachmentResponse],
) error {
	v, err := s.enterAssignment(stream.Context(), request, reading)
	if err != nil {
		return err
	}
	file, found := v.rubric.Statement.Attachments[request.GetPath()]
	if !found {
		return status.Errorf(codes.NotFound, "the statement has no file called %.200q", request.GetPath())
	}
	return rpc.Scatter(file, func(chunk []byte) error {
		return stream.Send(&coursev1.GetAttachmentResponse{Chunk: chunk})
	})
}

func (s *service) GetStarter(
	request *coursev1.GetStarterRequest, stream grpc.ServerStreamingServer[coursev1.GetStarterResponse],
) error {
	v, err := s.enterAssignment(stream.Context(), request, reading)
	if err != nil {
		return err
	}
	if !slices.Contains(handout.StarterLanguages(v.rubric.Assignment), request.GetLanguage()) {
		return status.Errorf(codes.NotFound, "%s has no starter in %.40q", v.assignment.Name, request.GetLanguage())
	}
	files, err := handout.Starter(v.rubric.Assignment, request.GetLanguage())
	if err != nil {
		return err
	}
	archive, err := zipOf(files)
	if err != nil {
		return err
	}
	return rpc.Scatter(archive, func(chunk []byte) error {
		return stream.Send(&coursev1.GetStarterResponse{Chunk: chunk})
	})
}
