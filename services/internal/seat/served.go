package seat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

const (
	// exitGrace is how long a program whose connection broke gets to finish dying.
	exitGrace = 500 * time.Millisecond
	// stopGrace is how long a program gets between being asked to stop and being killed.
	stopGrace = 500 * time.Millisecond

	// maxSocketPath is a length that every Unix accepts for a socket's path.
	maxSocketPath = 100
)

// server is an agent service that Palestra started.
type server struct {
	*program
	process launch.Program
	conn    *grpc.ClientConn
	folder  *tempdir.Dir // holds its socket
}

// startServer starts a program that is to serve gRPC at $PALESTRA_LISTEN.
func startServer(p *program) (s *server, err error) {
	s = &server{program: p}
	if s.folder, err = tempdir.New(os.TempDir(), "socket"); err != nil {
		return nil, err
	}
	address, err := listenAddress(s.folder.Path)
	if err == nil {
		s.conn, err = rpc.Dial(address, nil, "")
	}
	if err == nil {
		job := p.jobWith("PALESTRA_LISTEN=" + address)
		job.Write = append(slices.Clip(job.Write), s.folder.Path)
		s.process, err = p.start(job)
	}
	if err != nil {
		s.stop()
		return nil, fmt.Errorf("start an agent service: %w", err)
	}
	return s, nil
}

// listenAddress returns a socket in a private folder where it can, and else a free
// port on loopback.
func listenAddress(folder string) (string, error) {
	path := filepath.Join(folder, "agent.sock")
	if runtime.GOOS != "windows" && len(path) <= maxSocketPath {
		return "unix:" + path, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func (s *server) connect(ctx context.Context) (link, error) {
	stream, err := awaitStream(ctx, s.conn, s.process.Done(), s.explain)
	switch {
	case err == nil:
		return stream, nil
	case s.process.Await(0):
		return nil, s.failure(s.process)
	}
	return nil, referee.Fail(
		referee.StatusNoStart,
		"it did not serve gRPC at $PALESTRA_LISTEN within the start-up time",
	)
}

// explain returns the failure for a broken stream. If the program has died, that is the cause.
func (s *server) explain(err error) error {
	broken := status.Code(err) == codes.Unavailable || errors.Is(err, io.ErrUnexpectedEOF)
	if broken && s.process.Await(exitGrace) {
		return s.failure(s.process)
	}
	return streamFailure(err)
}

func (s *server) stop() {
	s.meter.Stop()
	if s.conn != nil {
		s.conn.Close()
	}
	if s.process != nil {
		s.process.Stop(stopGrace)
	}
	_ = s.folder.Remove() // A later run removes what is left.
}

// servedSeat is the seat of a "serve:" command, which is started anew for each match so
// that no match can harm another.
type servedSeat struct {
	processSeat
	server *server
}

func openServed(p *program) referee.Seat {
	s := &servedSeat{processSeat: processSeat{program: p}}
	s.connect = func(ctx context.Context) (_ link, err error) {
		if s.server, err = startServer(p); err != nil {
			return nil, err
		}
		s.running = s.server.process
		return s.server.connect(ctx)
	}
	return s
}

func (s *servedSeat) Close() {
	s.processSeat.Close()
	if s.server != nil {
		s.server.stop()
	}
}
