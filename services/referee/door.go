package referee

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/keepalive"

	"github.com/palestra-arena/palestra/internal/edge"
	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/datadir"
)

// drain is how long calls in progress get at a stop. It is short because watchers never
// finish by themselves, and every client calls again.
const drain = 500 * time.Millisecond

// serveAPI serves the whole gRPC API on a listener, in plain text if secure is nil.
func (s *Service) serveAPI(listener net.Listener, secure *tls.Config) {
	server := edge.NewServer(edge.Config{Log: s.config.Log, Options: slices.Concat(
		[]grpc.ServerOption{
			grpc.Creds(trust.Credentials(secure)),
			grpc.KeepaliveParams(keepalive.ServerParameters{Time: 30 * time.Second, Timeout: 30 * time.Second}),
		},
		s.metrics.serverOptions(), s.api.Keyring.ServerOptions(), s.api.ServerOptions(),
	)})
	s.api.Register(server)
	coursev1.RegisterCourseServiceServer(server, s.courses)
	agentv1.RegisterLobbyServiceServer(server, s.api.Lobby.Service(s.api.Keyring, s.api.Schedule))
	s.run(func(ctx context.Context) error { return server.Run(ctx, listener, drain) })
}

// openDoor serves the API on loopback, for the service's own worker and pages, and for
// commands that name its folder. It needs a token like any other way in.
func (s *Service) openDoor(ctx context.Context) (err error) {
	s.metrics = newMetrics(s.api.Dispatcher, s.api.Schedule)
	if s.door, err = rpc.Listen(ctx, "127.0.0.1:0"); err != nil {
		return err
	}
	s.serveAPI(s.door, nil)
	token := s.api.Keyring.IssueLocal(access.Admin)
	if s.Admin, err = s.dialDoor(token); err != nil {
		return err
	}
	return s.folder.SetDoor(datadir.Door{Address: s.door.Addr().String(), Token: token})
}

// dialDoor returns a connection that lasts as long as the service. With no token, each
// call must bring its own.
func (s *Service) dialDoor(token string) (*grpc.ClientConn, error) {
	conn, err := rpc.Dial(s.door.Addr().String(), nil, token)
	if err == nil {
		s.onClose(func() { conn.Close() })
	}
	return conn, err
}

// Knock returns an admin's connection to the process that has a data folder open.
func Knock(data string) (*grpc.ClientConn, error) {
	door, err := datadir.Folder(data).Door()
	if err != nil {
		return nil, fmt.Errorf("another Palestra is using %s, and cannot be reached yet: %w", data, err)
	}
	return rpc.Dial(door.Address, nil, door.Token)
}

// CheckData returns an error unless a folder has been used as a data folder.
func CheckData(data string) error { return datadir.Folder(data).Check() }

// Backup copies a data folder, which may be in use, to a new one that works as it is.
func Backup(ctx context.Context, data, to string) error { return datadir.Folder(data).Backup(ctx, to) }

// BackupTar writes the files of a backup as a tar archive.
func BackupTar(ctx context.Context, data string, w io.Writer) error {
	return datadir.Folder(data).WriteTar(ctx, w)
}
