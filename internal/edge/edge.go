// Package edge makes gRPC servers with what every Palestra service needs: logging, recovery from
// panics, health checks, reflection and a graceful stop.
package edge

import (
	"context"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/logging"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/recovery"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
)

// Config says how one server differs from another.
type Config struct {
	Log *slog.Logger
	// ShowPanics tells the caller a panic's value, which an agent's author wants to
	// see in the result. The stack trace only ever goes to the log.
	ShowPanics bool
	// Options follow the common ones, so their interceptors run within logging and
	// recovery.
	Options []grpc.ServerOption
}

// Server is a gRPC server on which to register services before Run.
type Server struct {
	*grpc.Server
	health *health.Server
}

// NewServer returns a server with only health and reflection on it.
func NewServer(config Config) *Server {
	logger := logging.LoggerFunc(func(ctx context.Context, level logging.Level, message string, fields ...any) {
		config.Log.Log(ctx, slog.Level(level), message, fields...)
	})
	logOptions := []logging.Option{
		logging.WithLogOnEvents(logging.FinishCall), logging.WithLevels(level),
		logging.WithDisableLoggingFields(logging.SystemTag[0], logging.ComponentFieldKey, logging.MethodTypeFieldKey),
	}
	onPanic := recovery.WithRecoveryHandler(func(value any) error {
		config.Log.Error("panic", "value", value, "stack", string(debug.Stack()))
		if config.ShowPanics {
			return status.Errorf(codes.Internal, "panic: %v", value)
		}
		return status.Error(codes.Internal, "internal error: see the server's log")
	})

	options := append(
		rpc.ServerOptions(),
		grpc.ChainUnaryInterceptor(
			logging.UnaryServerInterceptor(logger, logOptions...),
			recovery.UnaryServerInterceptor(onPanic),
		),
		grpc.ChainStreamInterceptor(
			logging.StreamServerInterceptor(logger, logOptions...),
			recovery.StreamServerInterceptor(onPanic),
		),
	)
	server := &Server{Server: grpc.NewServer(append(options, config.Options...)...), health: health.NewServer()}
	grpc_health_v1.RegisterHealthServer(server, server.health)
	reflection.Register(server)
	return server
}

// level logs calls that ended in an expected way only at the debug level.
func level(code codes.Code) logging.Level {
	switch code {
	case codes.OK, codes.Canceled, codes.InvalidArgument, codes.NotFound, codes.FailedPrecondition, codes.OutOfRange:
		return logging.LevelDebug
	default:
		return logging.DefaultServerCodeToLevel(code)
	}
}

// Run serves until ctx ends. It then reports that it is not serving, and waits up to drain for
// calls in progress to finish.
func (s *Server) Run(ctx context.Context, listener net.Listener, drain time.Duration) error {
	for name := range s.GetServiceInfo() {
		s.health.SetServingStatus(name, grpc_health_v1.HealthCheckResponse_SERVING)
	}
	served := make(chan error, 1)
	go func() { served <- s.Serve(listener) }()
	select {
	case err := <-served:
		s.Stop()
		return err
	case <-ctx.Done():
	}
	s.health.Shutdown()
	deadline := time.AfterFunc(drain, s.Stop)
	defer deadline.Stop()
	s.GracefulStop()
	<-served
	return nil
}
