package access

import (
	"context"
	"slices"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"golang.org/x/time/rate"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

// What one token may ask, unless it is an admin's or a worker's.
const (
	callsPerSecond = 50
	callBurst      = 500
	maxStreams     = 200
)

// maxUploads is how many uploads of any one token are held in memory at once.
const maxUploads = 2

func trusted(role Role) bool { return role == Admin || role == Worker }

func newLimiter(role Role) *rate.Limiter {
	if trusted(role) {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(callsPerSecond, callBurst)
}

type callerKey struct{}

// From returns who is making a call that needs a token.
func From(ctx context.Context) *Caller {
	caller, _ := ctx.Value(callerKey{}).(*Caller)
	return caller
}

// ServerOptions returns the interceptors that refuse a call unless its token has the
// role for it and is within its limits.
func (k *Keyring) ServerOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.ChainUnaryInterceptor(auth.UnaryServerInterceptor(k.authorize)),
		grpc.ChainStreamInterceptor(auth.StreamServerInterceptor(k.authorize), limitStreams),
	}
}

// Secret returns the bearer token of a call.
func Secret(ctx context.Context) (string, error) {
	secret, err := auth.AuthFromMD(ctx, "bearer")
	if err != nil {
		return "", status.Error(codes.Unauthenticated, "this call needs a token")
	}
	return secret, nil
}

func (k *Keyring) authorize(ctx context.Context) (context.Context, error) {
	method, _ := grpc.Method(ctx)
	if needsNoToken(method) {
		return ctx, nil
	}
	secret, err := Secret(ctx)
	if err != nil {
		return nil, err
	}
	caller := k.Find(secret)
	if caller == nil {
		return nil, status.Error(codes.Unauthenticated, "the token is not valid here: it may be mistyped or revoked")
	}
	if roles := rolesFor(method); !slices.Contains(roles, caller.Role) {
		return nil, status.Errorf(
			codes.PermissionDenied,
			"the token has the role %s, and this needs one of %v",
			caller.Role,
			roles,
		)
	}
	if !caller.calls.Allow() {
		return nil, tooManyCalls()
	}

	ctx, cancel := context.WithCancel(context.WithValue(ctx, callerKey{}, caller))
	forget := context.AfterFunc(caller.Valid, cancel)
	context.AfterFunc(ctx, func() { forget() })
	return ctx, nil
}

// tooManyCalls returns the refusal for a token that is over its rate. Its RetryInfo tells a
// client that the call may be repeated. Clients of the first release look for the words
// "retry later" instead, so those must stay.
func tooManyCalls() error {
	refusal := status.Newf(codes.ResourceExhausted, "a token may make %d calls a second: retry later", callsPerSecond)
	retry := &errdetails.RetryInfo{RetryDelay: durationpb.New(time.Second / callsPerSecond)}
	refusal, _ = refusal.WithDetails(retry) // It fails only for the code OK.
	return refusal.Err()
}

func limitStreams(server any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
	if caller := From(stream.Context()); caller != nil && !trusted(caller.Role) {
		defer caller.streams.Add(-1)
		if caller.streams.Add(1) > maxStreams {
			return status.Errorf(codes.ResourceExhausted, "a token may have %d streams open", maxStreams)
		}
	}
	return handle(server, stream)
}

// BeginUpload waits until the caller may send another upload.
func (c *Caller) BeginUpload(ctx context.Context) (done func(), err error) {
	if err := c.uploads.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return func() { c.uploads.Release(1) }, nil
}
