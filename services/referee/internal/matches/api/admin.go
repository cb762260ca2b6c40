package api

import (
	"context"
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

type adminService struct {
	refereev1.UnimplementedAdminServiceServer
	*API
}

func (s *adminService) CreateToken(
	ctx context.Context,
	request *refereev1.CreateTokenRequest,
) (*refereev1.CreateTokenResponse, error) {
	secret, err := s.Keyring.Issue(ctx, request.GetName(), access.Role(request.GetRole()))
	return &refereev1.CreateTokenResponse{Secret: secret, Pin: s.Pin}, err
}

func (s *adminService) ListTokens(
	ctx context.Context,
	request *refereev1.ListTokensRequest,
) (*refereev1.ListTokensResponse, error) {
	tokens, next, err := listPage(request,
		func(page store.Page) ([]store.Token, error) { return s.Store.Tokens(ctx, page) },
		func(t store.Token) uint32 { return t.ID })
	response := &refereev1.ListTokensResponse{NextPageToken: next}
	for _, t := range tokens {
		response.Tokens = append(
			response.Tokens,
			&refereev1.Token{Name: t.Name, Role: t.Role, CreateTime: timestamppb.New(t.CreatedAt)},
		)
	}
	return response, err
}

func (s *adminService) RevokeToken(
	ctx context.Context,
	request *refereev1.RevokeTokenRequest,
) (*refereev1.RevokeTokenResponse, error) {
	err := s.Keyring.Revoke(ctx, request.GetName())
	if errors.Is(err, store.ErrNotFound) {
		err = status.Errorf(codes.NotFound, "no valid token is called %.100q", request.GetName())
	}
	return &refereev1.RevokeTokenResponse{}, err
}

func (s *adminService) ListWorkers(
	ctx context.Context,
	_ *refereev1.ListWorkersRequest,
) (*refereev1.ListWorkersResponse, error) {
	list := s.Dispatcher.Workers()
	waiting, err := s.Schedule.Waiting(ctx)
	list.Queued = uint32(waiting)
	return list, err
}

func (s *adminService) Prune(ctx context.Context, request *refereev1.PruneRequest) (*refereev1.PruneResponse, error) {
	if !request.GetBeforeTime().IsValid() {
		return nil, status.Error(codes.InvalidArgument, "say before which time to prune")
	}
	before := request.GetBeforeTime().AsTime()
	records, uploads, err := s.Store.Prunable(ctx, before)
	if err == nil && !request.GetDryRun() {
		err = s.Store.Prune(ctx, before)
	}
	return &refereev1.PruneResponse{
		Records: uint32(records.Count),
		Uploads: uint32(uploads.Count),
		Bytes:   uint64(records.Bytes + uploads.Bytes),
	}, err
}
