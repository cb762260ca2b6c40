package referee

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/pages"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func (s *Service) serveWeb(ctx context.Context) error {
	conn, err := s.dialDoor("")
	if err != nil {
		return err
	}
	site := web.New(conn, s.config.Seats.Games, s.config.Now, s.config.Log)
	pages.Add(site, conn, s.config.Seats.Games)
	routes := http.NewServeMux()
	routes.Handle("/", site)
	routes.Handle("GET /metrics", s.metrics.handler(s.api.Keyring))

	listener, err := rpc.Listen(ctx, s.config.Public.Web)
	if err != nil {
		return err
	}
	s.Addresses.Web = rpc.Address(listener)
	if s.tls != nil {
		secure := s.tls.Clone()
		secure.NextProtos = []string{"h2", "http/1.1"}
		listener = tls.NewListener(listener, secure)
	}
	server := &http.Server{
		Handler: routes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelDebug),
	}
	s.run(func(ctx context.Context) error {
		defer context.AfterFunc(ctx, func() { server.Close() })()
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return nil
}
