// Package servercmd has the commands that run and maintain a server: `palestra serve`, `worker`,
// `match`, `token`, `backup` and `prune`.
package servercmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

// Serve is `palestra serve`.
type Serve struct {
	flags.DataFolder
	Listen string        `default:"127.0.0.1:7400" placeholder:"HOST:PORT" help:"Where to serve gRPC. Default: ${default}."`
	Web    string        `placeholder:"HOST:PORT" help:"Where to serve pages and metrics. Default: the next port."`
	Queue  string        `placeholder:"HOST:PORT" help:"Where workers take their tickets. Default: the port after that."`
	NATS   string        `env:"PALESTRA_NATS" placeholder:"URLS" help:"Use an outside NATS cluster as the queue."`
	Lease  time.Duration `default:"10s" help:"How long a worker may be silent before its matches go to another."`

	Security struct {
		SelfSigned bool `help:"Serve TLS with a certificate of its own making, which clients pin."`
		flags.Certificate
		Insecure bool `help:"Allow plain text on addresses other than loopback."`
	} `embed:"" group:"Security"`
	Worker flags.Worker `embed:"" group:"Its own worker (--cores 0 leaves matches to other workers)"`
}

// Help returns the details and examples for --help.
func (Serve) Help() string {
	return `The first start prints an admin's token, once.

Examples:
  palestra serve
  palestra serve --data /var/lib/palestra --listen 0.0.0.0:7400 --self-signed`
}

// Run runs the command.
func (s *Serve) Run(ctx context.Context, c *console.Console) error {
	config, err := s.ServiceConfig(c)
	if err != nil {
		return err
	}
	if config.Public, err = s.public(); err != nil {
		return console.BadInput(err)
	}
	config.Lease = s.Lease
	if s.Lease < time.Second {
		return console.BadInput(errors.New("--lease must be at least 1s"))
	}
	if err := s.Worker.AddTo(&config); err != nil {
		return err
	}
	service, err := refereeservice.Start(ctx, config)
	if err != nil {
		return err
	}
	if err := s.announce(c, service, config.Public); err != nil {
		return errors.Join(err, service.Close())
	}
	select {
	case <-ctx.Done():
	case <-service.Failed():
	}
	return service.Close()
}

// public returns the addresses to listen on, and how they are secured.
func (s *Serve) public() (*refereeservice.Public, error) {
	host, portText, splitErr := net.SplitHostPort(s.Listen)
	port, err := strconv.ParseUint(portText, 10, 16)
	if splitErr != nil || err != nil {
		return nil, fmt.Errorf("--listen must be HOST:PORT, such as 127.0.0.1:%s", flags.DefaultPort)
	}
	withOffset := func(offset uint64) string {
		if port == 0 { // any free port, for all three listeners
			return net.JoinHostPort(host, "0")
		}
		return net.JoinHostPort(host, strconv.FormatUint(port+offset, 10))
	}
	public := &refereeservice.Public{
		Addresses: refereeservice.Addresses{
			GRPC:  s.Listen,
			Web:   cmp.Or(s.Web, withOffset(1)),
			Queue: cmp.Or(s.Queue, withOffset(2)),
		},
		NATS:       s.NATS,
		SelfSigned: s.Security.SelfSigned,
		Insecure:   s.Security.Insecure,
	}
	if public.TLS, err = s.Security.TLS(); err != nil {
		return nil, err
	}
	return public, public.Check()
}

// announce prints what clients need to reach the service.
func (s *Serve) announce(c *console.Console, service *refereeservice.Service, public *refereeservice.Public) error {
	if service.FirstToken != "" {
		c.Say("This is the first admin's token. It is shown only now:")
		if err := c.Print("export PALESTRA_TOKEN=" + service.FirstToken + "\n"); err != nil {
			return err
		}
	}
	if service.Pin != "" {
		c.Say("Clients know this server by --pin %s", service.Pin)
	}
	scheme := "http"
	if public.SelfSigned || public.TLS != nil {
		scheme = "https"
	}
	c.Say("Serving the referee at %s, pages at %s://%s and the queue at %s, from %s",
		service.Addresses.GRPC, scheme, service.Addresses.Web, cmp.Or(service.Addresses.Queue, "the cluster"), s.Data)
	return nil
}
