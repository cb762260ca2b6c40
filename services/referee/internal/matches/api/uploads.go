package api

import (
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
)

func (s *refereeService) UploadFiles(
	stream grpc.ClientStreamingServer[refereev1.UploadFilesRequest, refereev1.UploadFilesResponse],
) error {
	ctx := stream.Context()
	caller := access.From(ctx)
	done, err := caller.BeginUpload(ctx)
	if err != nil {
		return err
	}
	defer done()
	archive, err := rpc.Gather(bundle.MaxBytes, stream.Recv)
	if err != nil {
		return err
	}
	files, err := bundle.Open(archive)
	if err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	if caller.Role != access.Admin {
		others, err := s.Store.UploadedBy(ctx, caller.Name, files.Sum())
		if err != nil {
			return err
		}
		if others+int64(len(files.Bytes())) > maxPlayerUploads {
			return status.Errorf(
				codes.ResourceExhausted,
				"a player's uploads may take %d MiB: ask an admin to prune old ones",
				maxPlayerUploads>>20,
			)
		}
	}
	if err := s.Store.AddUpload(ctx, files.Sum(), caller.Name, files.Bytes()); err != nil {
		return err
	}
	return stream.SendAndClose(&refereev1.UploadFilesResponse{Agent: files.Spec()})
}
