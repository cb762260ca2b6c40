// Package api is a referee service's gRPC API. Package access has ruled on the caller's
// role before any method here runs, and package view rules on what it is shown.
package api

import (
	"context"
	"errors"
	"log/slog"
	"strconv"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/lobby"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// API is the parts of a referee service that its calls use.
type API struct {
	Games      game.Catalog
	Store      *store.Store
	Schedule   *schedule.Schedule
	Dispatcher *dispatch.Dispatcher
	Keyring    *access.Keyring
	Lobby      *lobby.Lobby
	Queue      *refereev1.Queue
	// Pin is that of the server's certificate, if the server made it.
	Pin string
	Log *slog.Logger
}

// Register puts the API's services on a server.
func (a *API) Register(server grpc.ServiceRegistrar) {
	refereev1.RegisterRefereeServiceServer(server, &refereeService{API: a})
	refereev1.RegisterAdminServiceServer(server, &adminService{API: a})
	refereev1.RegisterWorkerServiceServer(server, &workerService{API: a})
}

// ServerOptions returns the interceptors that give every error its status.
func (a *API) ServerOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.ChainUnaryInterceptor(
			func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
				response, err := handle(ctx, request)
				return response, a.statusOf(ctx, err)
			},
		),
		grpc.ChainStreamInterceptor(
			func(server any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
				return a.statusOf(stream.Context(), handle(server, stream))
			},
		),
	}
}

func (a *API) statusOf(ctx context.Context, err error) error {
	if _, is := status.FromError(err); is {
		return err
	}
	caller := access.From(ctx)
	switch {
	case caller != nil && caller.Valid.Err() != nil:
		return status.Error(codes.Unauthenticated, "the token has been revoked")
	case ctx.Err() != nil:
		return status.FromContextError(ctx.Err()).Err()
	case errors.Is(err, store.ErrNotFound):
		return status.Error(codes.NotFound, "there is nothing with that id or name")
	case errors.Is(err, dispatch.ErrNotCurrent):
		return status.Error(codes.FailedPrecondition, err.Error())
	case errors.Is(err, access.ErrBadToken):
		return status.Error(codes.InvalidArgument, err.Error())
	}
	// All that is left is the store's: a full disk, most likely, which may pass.
	if caller != nil && (caller.Role == access.Admin || caller.Role == access.Worker) {
		return status.Errorf(codes.Unavailable, "the referee cannot use its storage: %v", err)
	}
	a.Log.Error("storage failed", "error", err)
	return status.Error(codes.Unavailable, "the referee cannot use its storage just now")
}

const (
	defaultPageSize = 50
	maxPageSize     = 500
)

type pageRequest interface {
	GetPageSize() uint32
	GetPageToken() string
}

// listPage returns one page of rows and the token of the next.
func listPage[Row any](
	request pageRequest,
	fetch func(store.Page) ([]Row, error),
	id func(Row) uint32,
) ([]Row, string, error) {
	size := int(min(request.GetPageSize(), maxPageSize))
	if size == 0 {
		size = defaultPageSize
	}
	before, err := strconv.ParseUint(request.GetPageToken(), 10, 32)
	if err != nil && request.GetPageToken() != "" {
		return nil, "", status.Error(codes.InvalidArgument, "the page token is not one that a list returned")
	}
	rows, err := fetch(store.Page{Before: uint32(before), Size: size + 1})
	if len(rows) <= size {
		return rows, "", err
	}
	return rows[:size], strconv.FormatUint(uint64(id(rows[size-1])), 10), err
}
