package starter_test

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

var grpcLanguages = []string{"python", "js"}

func TestSDKsServe(t *testing.T) {
	t.Parallel()
	for _, language := range grpcLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			f := newProbe(t, language)
			address := "unix:" + filepath.Join(filepath.Dir(f.dir), "s")
			service := f.program(t, f.withGRPC(t, language), "PALESTRA_LISTEN="+address)
			service.start(t)

			conn, err := rpc.Dial(address, nil, "")
			must(t, err)
			defer conn.Close()
			client := agentv1.NewAgentServiceClient(conn)
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			offer, err := client.Describe(ctx, &agentv1.DescribeRequest{}, grpc.WaitForReady(true))
			must(t, err)
			contains(t, offer.String(), "Probe", "belkan")

			open := func() (peer, func() error) {
				stream, err := client.Play(ctx)
				must(t, err)
				return peer{t,
					func(line string) { must(t, stream.Send(&agentv1.PlayRequest{Message: parseLine(t, line)})) },
					func() (*agentv1.AgentMessage, error) { r, err := stream.Recv(); return r.GetMessage(), err },
				}, stream.CloseSend
			}
			steady, hangUp := open()
			steady.firstTurn(1)

			failing, _ := open()
			failing.begin(startLine(1, false, `"fail": "exception"`))
			failing.send(observationLine(1, ""))
			_, err = failing.receive()
			contains(t, fmt.Sprint(err), "probe failure")

			steady.rejectFirstTurn()
			steady.resumeAndEnd()
			must(t, hangUp())
			if _, err := steady.receive(); !errors.Is(err, io.EOF) {
				t.Errorf("the stream ended with %v", err)
			}

			conn.Close()
			must(t, service.Process.Signal(syscall.SIGTERM))
			log, exit := service.wait()
			contains(t, log, "explode", "ended step_limit 12.5")
			if exit != 0 {
				t.Errorf("exit status %d", exit)
			}
		})
	}
}

// lobby hands each call to the test, which ends it with a status.
type lobby struct {
	agentv1.UnimplementedLobbyServiceServer
	calls chan grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]
	ends  chan error
}

func (l lobby) Join(stream grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]) error {
	if strings.Join(metadata.ValueFromIncomingContext(stream.Context(), "authorization"), "") != "Bearer good" {
		return status.Error(codes.Unauthenticated, "that is no ticket")
	}
	l.calls <- stream
	return <-l.ends
}

// next takes a call, and pings it.
func (l lobby) next(t *testing.T) peer {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	select {
	case stream := <-l.calls:
		must(t, stream.Send(&agentv1.JoinResponse{Kind: &agentv1.JoinResponse_Ping{Ping: &agentv1.Ping{Number: 3}}}))
		if pong, err := stream.Recv(); pong.GetPong().GetNumber() != 3 {
			t.Fatalf("got %v, %v, want a pong", pong, err)
		}
		return peer{t,
			func(line string) {
				must(
					t,
					stream.Send(
						&agentv1.JoinResponse{Kind: &agentv1.JoinResponse_Message{Message: parseLine(t, line)}},
					),
				)
			},
			func() (*agentv1.AgentMessage, error) {
				request, err := stream.Recv()
				if request.GetFailure() != "" {
					err = errors.New(request.GetFailure())
				}
				return request.GetMessage(), err
			},
		}
	case <-ctx.Done():
		t.Fatal("the agent did not call")
		return peer{}
	}
}

func TestSDKsJoin(t *testing.T) {
	t.Parallel()
	for _, language := range grpcLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			f := newProbe(t, language)
			certificatePEM, key, err := trust.SelfSign(rand.Reader, time.Now())
			must(t, err)
			certificate, err := tls.X509KeyPair(certificatePEM, key)
			must(t, err)
			writeFile(t, filepath.Join(f.dir, "ca.pem"), string(certificatePEM))
			l := lobby{
				calls: make(chan grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]),
				ends:  make(chan error),
			}
			server := grpc.NewServer(grpc.Creds(credentials.NewServerTLSFromCert(&certificate)))
			agentv1.RegisterLobbyServiceServer(server, l)
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			must(t, err)
			go func() { _ = server.Serve(listener) }()
			defer server.Stop()

			join := f.withGRPC(t, language) + " join --server " + listener.Addr().String()
			pin := fmt.Sprintf("sha256:%x", sha256.Sum256(certificate.Certificate[0]))
			contains(t, f.fail(t, join), "--ticket TICKET")
			contains(t, f.fail(t, join+" --ticket bad --ca ca.pem"), "that is no ticket")
			contains(
				t,
				f.fail(t, join+" --ticket good --pin sha256:"+strings.Repeat("0", 64)),
				"does not match the pin",
			)

			agent := f.program(t, join, "PALESTRA_TICKET=good", "PALESTRA_PIN="+pin)
			agent.start(t)
			first := l.next(t)
			first.firstTurn(1)
			first.rejectFirstTurn()
			l.ends <- status.Error(codes.Unavailable, "the connection broke")
			l.next(t).resumeAndEnd()
			l.ends <- nil

			failsWith := func(how, cause string) {
				t.Helper()
				failing := l.next(t)
				failing.begin(startLine(1, false, fmt.Sprintf(`"fail": %q`, how)))
				failing.send(observationLine(1, ""))
				_, err := failing.receive()
				contains(t, fmt.Sprint(err), cause)
				l.ends <- nil
			}
			failsWith("exception", "probe failure")
			if language == "python" { // where sys.exit is an exception too
				failsWith("exit", "SystemExit: probe exit")
			}

			l.next(t).firstTurn(2)
			l.ends <- status.Error(codes.OutOfRange, "no more matches")

			log, exit := agent.wait()
			contains(t, log, "the connection broke", "explode", "ended step_limit 12.5")
			if exit != 0 {
				t.Errorf("exit status %d", exit)
			}
		})
	}
}
