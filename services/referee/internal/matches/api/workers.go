package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/rpc"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	maxLabelBytes = 100
	maxCauseBytes = 4096
	maxAbilities  = 32
)

type workerService struct {
	refereev1.UnimplementedWorkerServiceServer
	*API
}

func workerID(ctx context.Context, process string) dispatch.WorkerID {
	return dispatch.WorkerID{Token: access.From(ctx).Name, Process: plain.Line(process, maxLabelBytes)}
}

func (s *workerService) Heartbeat(
	ctx context.Context,
	request *refereev1.HeartbeatRequest,
) (*refereev1.HeartbeatResponse, error) {
	id := workerID(ctx, request.GetWorkerId())
	self := dispatch.Worker{
		Name: plain.Line(request.GetName(), maxLabelBytes), Version: plain.Line(request.GetVersion(), maxLabelBytes),
		Cores: int(min(request.GetCores(), batch.MaxParallel)),
	}
	for _, name := range request.GetAbilities()[:min(len(request.GetAbilities()), maxAbilities)] {
		switch {
		case name == ability.LobbyOnly:
			self.Only = ability.Lobby
		case name != ability.Lobby || id.Token == access.LocalName: // agents dial in to this process only
			self.Abilities = append(self.Abilities, plain.Line(name, maxLabelBytes))
		}
	}
	answer := s.Dispatcher.Heartbeat(id, self, request.GetHoldings())
	answer.Queue = s.Queue
	return answer, nil
}

func (s *workerService) Claim(ctx context.Context, request *refereev1.ClaimRequest) (*refereev1.ClaimResponse, error) {
	claim, err := s.Dispatcher.Claim(workerID(ctx, request.GetWorkerId()), request.GetMatchId())
	if err != nil {
		return nil, err
	}
	spec, err := s.specOf(ctx, claim.Job)
	return &refereev1.ClaimResponse{Attempt: claim.Attempt, Spec: spec, OverdueSeats: claim.Overdue}, err
}

// holding returns the match of a current attempt, and its spec.
func (s *workerService) holding(ctx context.Context, attempt string) (uint32, *matchv1.Spec, error) {
	job, err := s.Dispatcher.Holding(attempt)
	if err != nil {
		return 0, nil, err
	}
	spec, err := s.specOf(ctx, job)
	return job.ID, spec, err
}

// specOf returns a job's spec. If the store has none, the match has ended or gone, and
// the job is dropped, since no attempt could ever finish it.
func (s *workerService) specOf(ctx context.Context, job dispatch.Job) (*matchv1.Spec, error) {
	spec, err := job.Spec(ctx)
	if errors.Is(err, store.ErrNotFound) {
		s.Dispatcher.Remove(job.ID)
		return nil, dispatch.ErrNotCurrent
	}
	return spec, err
}

func (s *workerService) FetchFiles(
	request *refereev1.FetchFilesRequest,
	stream grpc.ServerStreamingServer[refereev1.FetchFilesResponse],
) error {
	_, spec, err := s.holding(stream.Context(), request.GetAttempt())
	if err != nil {
		return err
	}
	if !slices.Contains(store.UploadsOf(spec), request.GetSha256()) {
		return status.Error(codes.PermissionDenied, "neither the game nor a seat of this match has those files")
	}
	archive, err := s.Store.Upload(stream.Context(), request.GetSha256())
	if err != nil {
		return err
	}
	return rpc.Scatter(
		archive,
		func(chunk []byte) error { return stream.Send(&refereev1.FetchFilesResponse{Chunk: chunk}) },
	)
}

func (s *workerService) Finish(
	stream grpc.ClientStreamingServer[refereev1.FinishRequest, refereev1.FinishResponse],
) error {
	ctx := stream.Context()
	var attempt string
	encoded, err := rpc.Gather(referee.MaxRecordBytes, func() (*refereev1.FinishRequest, error) {
		request, err := stream.Recv()
		if err == nil {
			attempt = request.GetAttempt()
			_, err = s.Dispatcher.Holding(attempt)
		}
		return request, err
	})
	if err != nil {
		return err
	}
	id, spec, err := s.holding(ctx, attempt)
	if err != nil {
		return err
	}
	record, err := s.verified(stream.Context(), encoded, spec)
	if err != nil {
		cause := plain.Line("its record was refused: "+err.Error(), maxCauseBytes)
		_ = s.Dispatcher.GiveUp(ctx, attempt, cause, nil) // it may have lapsed meanwhile
		return status.Error(codes.InvalidArgument, cause)
	}
	if err := s.Dispatcher.Finish(attempt, record, func() error {
		err := s.Store.Finish(context.WithoutCancel(ctx), id, record)
		if errors.Is(err, store.ErrNotFound) { // it was called off just now, or has its result
			return nil
		}
		return err
	}); err != nil {
		return err
	}
	return stream.SendAndClose(&refereev1.FinishResponse{})
}

// verified returns a worker's record, if it is of this spec and replays to its result.
func (s *workerService) verified(ctx context.Context, encoded []byte, spec *matchv1.Spec) (*referee.Record, error) {
	record := new(referee.Record)
	if err := record.UnmarshalBinary(encoded); err != nil {
		return nil, err
	}
	if !proto.Equal(record.Header.GetSpec(), referee.WithoutAccess(spec)) {
		return nil, errors.New("it is of another match")
	}
	if len(record.Header.GetGameFiles()) > 0 {
		return nil, errors.New("it carries the game's files, which only an exported record may")
	}
	// For a game that is a program, this checks the record's own states, and runs nothing.
	if err := s.Games.Verify(ctx, record); err != nil {
		return nil, fmt.Errorf("it does not replay: %w", err)
	}
	return record, nil
}

func (s *workerService) GiveUp(
	ctx context.Context,
	request *refereev1.GiveUpRequest,
) (*refereev1.GiveUpResponse, error) {
	err := s.Dispatcher.GiveUp(
		context.WithoutCancel(ctx),
		request.GetAttempt(),
		plain.Lines(request.GetError(), maxCauseBytes),
		request.GetUnreachableSeats(),
	)
	return &refereev1.GiveUpResponse{}, err
}
