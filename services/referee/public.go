package referee

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
)

// Addresses are a service's three listeners, each as "HOST:PORT".
type Addresses struct{ GRPC, Web, Queue string }

// Public says where and how others reach a service.
type Public struct {
	Addresses
	// NATS, if set, is the URLs of an outside cluster, in place of a queue of its own.
	NATS string
	// TLS has its certificate. With SelfSigned instead, it makes and keeps its own.
	TLS        *tls.Config
	SelfSigned bool
	// Insecure allows plain text on any address.
	Insecure bool
}

// Check returns an error if tokens could cross a network in plain text by accident.
func (p *Public) Check() error {
	secure := p.SelfSigned || p.TLS != nil
	switch {
	case p.SelfSigned && p.TLS != nil:
		return errors.New("give either --self-signed or --tls-cert")
	case p.Insecure:
		return nil
	}
	addresses := []string{p.GRPC, p.Web}
	if p.NATS == "" {
		addresses = append(addresses, p.Queue)
	}
	for _, address := range addresses {
		if !secure && !trust.Loopback(address) {
			return fmt.Errorf(
				"%s can be reached from other machines, so it needs TLS: "+
					"add --self-signed, or --tls-cert and --tls-key, or accept plain text with --insecure",
				address,
			)
		}
	}
	return checkCluster(p.NATS)
}

func checkCluster(urls string) error {
	for text := range strings.SplitSeq(urls, ",") {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		if !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		address, err := url.Parse(text)
		if err != nil {
			return errors.New("--nats must be URLs such as tls://USER:PASSWORD@HOST:4222, with commas between them")
		}
		if address.Scheme != "tls" && !trust.Loopback(address.Hostname()+":0") && !trust.Loopback(address.Host) {
			return fmt.Errorf(
				"NATS at %s is on another machine, so it needs TLS: write tls://, or accept plain text with --insecure",
				address.Host,
			)
		}
	}
	return nil
}

// secure loads or makes the certificate of the public listeners, if they have one.
func (s *Service) secure(context.Context) (err error) {
	switch public := s.config.Public; {
	case public == nil:
	case public.SelfSigned:
		if err = s.makeCertificate(); err == nil {
			s.tls, err = trust.Serving(s.folder.Certificate(), s.folder.Key())
		}
		if err == nil {
			s.Pin = trust.Pin(s.tls.Certificates[0].Certificate[0])
			s.api.Pin = s.Pin
		}
	default:
		s.tls = public.TLS
	}
	return err
}

func (s *Service) makeCertificate() error {
	if _, err := os.Stat(s.folder.Certificate()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	hostname, _ := os.Hostname() // pins need no name
	host, _, _ := net.SplitHostPort(s.config.Public.GRPC)
	certificate, key, err := trust.SelfSign(rand.Reader, s.config.Now(), hostname, host)
	if err != nil {
		return err
	}
	// The key first: a certificate is never there without it.
	if err := atomicfile.WriteBytes(s.folder.Key(), 0o600, key); err != nil {
		return err
	}
	return atomicfile.WriteBytes(s.folder.Certificate(), 0o644, certificate)
}

func (s *Service) openToPublic(ctx context.Context) error {
	public := s.config.Public
	if public == nil {
		return nil
	}
	listener, err := rpc.Listen(ctx, public.GRPC)
	if err != nil {
		return err
	}
	s.Addresses.GRPC = rpc.Address(listener)
	s.serveAPI(listener, s.tls)
	if err := s.serveWeb(ctx); err != nil {
		return err
	}
	// Last, so that a start that fails does not use up the one showing.
	had, err := s.api.Store.HadToken(ctx, string(access.Admin))
	if err == nil && !had {
		s.FirstToken, err = s.api.Keyring.Issue(ctx, "admin", access.Admin)
	}
	return err
}
