package rpc

import (
	"crypto/tls"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/trust"
)

// Dial returns a connection that retries soon and often. It is in plain text if secure
// is nil, and sends a token with every call if there is one.
func Dial(target string, secure *tls.Config, token string, options ...grpc.DialOption) (*grpc.ClientConn, error) {
	return grpc.NewClient(target, append(options,
		grpc.WithTransportCredentials(trust.Credentials(secure)), trust.Bearer(token),
		grpc.WithStaticStreamWindowSize(streamWindow), grpc.WithStaticConnWindowSize(connectionWindow),
		grpc.WithDisableServiceConfig(), // or every dial waits for a DNS TXT record
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff: backoff.Config{
				BaseDelay:  5 * time.Millisecond,
				Multiplier: 1.3,
				Jitter:     0.2,
				MaxDelay:   time.Second,
			},
			MinConnectTimeout: 10 * time.Second,
		}),
	)...)
}

// DialReferee is Dial for a referee service. It sends keepalive pings to detect a dead network. Dial
// does not, because other servers may treat them as abuse.
func DialReferee(address string, client trust.Client, token string) (*grpc.ClientConn, error) {
	secure, err := client.TLS(address)
	if err != nil {
		return nil, err
	}
	return Dial(
		address,
		secure,
		token,
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 10 * time.Second}),
	)
}

// DialProblem strips gRPC's wrappings from the reason that a call did not get through.
func DialProblem(err error) string {
	if code := status.Code(err); code == codes.Canceled || code == codes.DeadlineExceeded {
		return "nothing answered in time"
	}
	text := strings.TrimSuffix(status.Convert(err).Message(), `"`)
	for _, wrapping := range []string{"connect: ", "handshake failed: ", "dialing: ", `desc = "`} {
		if _, reason, ok := strings.Cut(text, wrapping); ok {
			return reason
		}
	}
	return text
}

// RefereeProblem is DialProblem for a referee service, with the fix where one is known. If final is
// true, retrying will not help.
func RefereeProblem(err error) (problem string, final bool) {
	problem = DialProblem(err)
	switch {
	case strings.Contains(problem, "does not look like a TLS handshake"):
		return "it speaks plain text: add --insecure", true
	case strings.Contains(problem, "unknown authority"), strings.Contains(problem, "x509: "):
		return problem + "; if the server made its own certificate, add the --pin that it printed", true
	case strings.Contains(problem, "reading server preface"):
		return "it hung up at once; if it uses TLS, add --pin or --ca", false
	}
	return problem, strings.Contains(problem, "not the pinned one")
}
