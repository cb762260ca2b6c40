package api

import (
	"context"
	"errors"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/view"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const maxRequestIDBytes = 100

type refereeService struct {
	refereev1.UnimplementedRefereeServiceServer
	*API
}

func (s *refereeService) GetCaller(
	ctx context.Context,
	_ *refereev1.GetCallerRequest,
) (*refereev1.GetCallerResponse, error) {
	caller := access.From(ctx)
	response := &refereev1.GetCallerResponse{Name: caller.Name, Role: string(caller.Role)}
	if caller.Role != access.Student && caller.Role != access.Staff {
		return response, nil
	}
	member, err := s.Store.Holder(ctx, caller.Name)
	response.MemberName = member.Profile.Name
	return response, err
}

func (s *refereeService) CreateMatch(
	ctx context.Context,
	request *refereev1.CreateMatchRequest,
) (*refereev1.CreateMatchResponse, error) {
	caller := access.From(ctx)
	if len(request.GetRequestId()) > maxRequestIDBytes {
		return nil, status.Errorf(codes.InvalidArgument, "a request id may have %d bytes", maxRequestIDBytes)
	}
	if err := s.Games.Complete(request.GetSpec()); err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	if caller.Role != access.Admin {
		if err := s.checkPlayersMatch(ctx, caller, request.GetSpec()); err != nil {
			return nil, err
		}
	}
	m, err := s.Schedule.AddMatch(ctx, caller.Name, request.GetRequestId(), request.GetSpec())
	if err != nil {
		return nil, err
	}
	response := &refereev1.CreateMatchResponse{Match: s.summary(s.viewOf(caller, m))}
	response.Tickets, err = s.issueMatchTickets(ctx, m, request.GetSpec())
	return response, err
}

// look returns the caller's view of a match. One that it may not know of is not there.
func (s *refereeService) look(ctx context.Context, id uint32) (view.View, error) {
	m, err := s.Store.Match(ctx, id)
	v := s.viewOf(access.From(ctx), m)
	if errors.Is(err, store.ErrNotFound) || err == nil && !v.Exists() {
		err = status.Errorf(codes.NotFound, "there is no match %d", id)
	}
	return v, err
}

func (s *refereeService) viewOf(caller *access.Caller, m store.Match) view.View {
	kind, err := s.Games.Outlined(m.Game, m.Outline)
	return view.View{Caller: caller, Match: m, OpenGame: err == nil && kind.Info().Open}
}

func (s *refereeService) summary(v view.View) *refereev1.Match {
	return v.Summary(s.Dispatcher.Status(v.Match.ID))
}

func (s *refereeService) match(ctx context.Context, id uint32) (*refereev1.Match, error) {
	v, err := s.look(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.summary(v), nil
}

func (s *refereeService) GetMatch(
	ctx context.Context,
	request *refereev1.GetMatchRequest,
) (*refereev1.GetMatchResponse, error) {
	m, err := s.match(ctx, request.GetId())
	return &refereev1.GetMatchResponse{Match: m}, err
}

func (s *refereeService) GetRecord(
	request *refereev1.GetRecordRequest,
	stream grpc.ServerStreamingServer[refereev1.GetRecordResponse],
) error {
	v, err := s.look(stream.Context(), request.GetId())
	if err != nil {
		return err
	}
	record, err := s.record(stream.Context(), v)
	if err != nil {
		return err
	}
	record = v.Record(record)
	if request.GetWithGameFiles() && v.Owns() {
		if err := s.addGameFiles(stream.Context(), record.Header); err != nil {
			return err
		}
	}
	encoded, err := record.MarshalBinary()
	if err != nil {
		return err
	}
	return rpc.Scatter(
		encoded,
		func(chunk []byte) error { return stream.Send(&refereev1.GetRecordResponse{Chunk: chunk}) },
	)
}

// addGameFiles puts a game's files into a header, if it has files and they have not been pruned.
func (s *refereeService) addGameFiles(ctx context.Context, header *matchv1.Header) (err error) {
	program, _ := seat.Parse(header.GetSpec().GetCustom().GetDefinition().GetProgram())
	if program.Kind != seat.Files {
		return nil
	}
	header.GameFiles, err = s.Store.Upload(ctx, program.Target)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// record returns the whole record of a match whose steps the caller may have.
func (s *refereeService) record(ctx context.Context, v view.View) (*referee.Record, error) {
	switch {
	case v.Match.State != store.Finished:
		return nil, status.Errorf(
			codes.FailedPrecondition,
			"match %d has no record, since it is not finished",
			v.Match.ID,
		)
	case !v.HasSteps():
		return nil, status.Errorf(
			codes.PermissionDenied,
			"the record of match %d would give away its map and seed",
			v.Match.ID,
		)
	}
	record, err := s.Store.Record(ctx, v.Match.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = status.Errorf(codes.NotFound, "the record of match %d has been pruned; its result remains", v.Match.ID)
	}
	return record, err
}

func (s *refereeService) CancelMatch(
	ctx context.Context,
	request *refereev1.CancelMatchRequest,
) (*refereev1.CancelMatchResponse, error) {
	v, err := s.look(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	if !v.Owns() {
		return nil, status.Error(codes.PermissionDenied, "only an admin may call off a tournament's match")
	}
	if err := s.Schedule.CancelMatch(ctx, request.GetId()); err != nil {
		return nil, err
	}
	m, err := s.match(ctx, request.GetId())
	return &refereev1.CancelMatchResponse{Match: m}, err
}

func (s *refereeService) RetryMatch(
	ctx context.Context,
	request *refereev1.RetryMatchRequest,
) (*refereev1.RetryMatchResponse, error) {
	v, err := s.look(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	if v.Match.State == store.Finished {
		return nil, status.Errorf(
			codes.FailedPrecondition,
			"match %d is finished, and keeps its result",
			request.GetId(),
		)
	}
	err = s.Schedule.RetryMatch(ctx, request.GetId())
	if errors.Is(err, store.ErrPruned) {
		err = status.Errorf(codes.FailedPrecondition, "match %d has been pruned: create it again", request.GetId())
	}
	if err != nil {
		return nil, err
	}
	m, err := s.match(ctx, request.GetId())
	return &refereev1.RetryMatchResponse{Match: m}, err
}
