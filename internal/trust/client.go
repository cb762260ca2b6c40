// Package trust decides how connections are secured: plain text on loopback, and
// elsewhere TLS, with a certificate that an authority has signed or a client has pinned.
package trust

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// Client says which server a client trusts. With nothing set, it uses plain text on loopback, and
// elsewhere requires a certificate that the system trusts.
type Client struct {
	Pin      string // "sha256:HEX" of the one certificate to accept
	CA       string // PEM of the certificates that may sign it
	Insecure bool   // plain text, anywhere
}

// Loopback reports whether "HOST:PORT" can only be this machine.
func Loopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// Pin returns the pin of a certificate in DER.
func Pin(certificate []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(certificate)) }

// TLS returns the configuration for a server at an address, or nil for plain text.
func (c Client) TLS(address string) (*tls.Config, error) {
	switch {
	case c.Insecure && (c.Pin != "" || c.CA != ""), c.Pin != "" && c.CA != "":
		return nil, errors.New("give only one of a pin, a CA and --insecure")
	case c.Pin != "":
		return pinned(strings.ToLower(strings.TrimSpace(c.Pin)))
	case c.CA == "" && (c.Insecure || Loopback(address)):
		return nil, nil
	}
	return SignedBy(c.CA)
}

// SignedBy returns a configuration that trusts the certificates in some PEM, or the
// system's if that is empty.
func SignedBy(ca string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if ca != "" {
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM([]byte(ca)) {
			return nil, errors.New("the CA has no certificate in it: it must be PEM, with a BEGIN CERTIFICATE line")
		}
	}
	return config, nil
}

func pinned(pin string) (*tls.Config, error) {
	if !regexp.MustCompile(`^sha256:[0-9a-f]{64}$`).MatchString(pin) {
		return nil, fmt.Errorf("%.80q is no pin: that is sha256: and 64 hexadecimal digits, as `palestra serve` prints",
			pin)
	}
	return &tls.Config{
		MinVersion:         tls.VersionTLS12,
		InsecureSkipVerify: true, // the pin stands in for the chain and the name
		VerifyConnection: func(state tls.ConnectionState) error {
			if got := Pin(state.PeerCertificates[0].Raw); got != pin {
				return fmt.Errorf("tls: the server's certificate is %s, and not the pinned one", got)
			}
			return nil
		},
	}, nil
}

// Credentials returns a TLS configuration, or nil for plain text, in gRPC's form.
func Credentials(config *tls.Config) credentials.TransportCredentials {
	if config == nil {
		return insecure.NewCredentials()
	}
	return credentials.NewTLS(config)
}

// Bearer returns the dial option that sends a token with every call, if there is one.
func Bearer(token string) grpc.DialOption {
	token = strings.TrimSpace(token)
	if token == "" {
		return grpc.EmptyDialOption{}
	}
	return grpc.WithPerRPCCredentials(bearer(token))
}

type bearer string

func (b bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(b)}, nil
}

// RequireTransportSecurity reports false, because Client has already decided whether to use TLS.
func (bearer) RequireTransportSecurity() bool { return false }
