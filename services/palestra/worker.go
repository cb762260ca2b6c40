package main

import (
	"cmp"
	"context"
	"net"
	"strings"
	"time"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/worker"
)

type workerCommand struct {
	Start workerStartCommand `cmd:"" default:"withargs" help:"Play a server's matches. This is the default."`
	List  workerListCommand  `cmd:"" help:"Show a server's workers, and what they are doing."`
}

const workerExample = `Example:
  palestra token create lab-1 --role worker       on the server
  palestra worker --server host:7400 --token … --pin sha256:…`

func (workerCommand) Help() string {
	return "See \"palestra worker start --help\" for the flags.\n\n" + workerExample
}

type workerStartCommand struct {
	Server string `required:"" env:"PALESTRA_SERVER" placeholder:"HOST:PORT" help:"The referee service."`
	Token  string `required:"" env:"PALESTRA_TOKEN" help:"A worker's token for it."`
	trustFlags
	Name string `help:"What to call this worker. Default: the machine's name."`
	NATS string `env:"PALESTRA_NATS" placeholder:"URLS" help:"How to reach the server's outside NATS cluster, if not as the server does."`
	playingFlags
}

func (workerStartCommand) Help() string { return workerExample }

func (w *workerStartCommand) Run(ctx context.Context, c *console) error {
	cores, err := w.cores(1)
	if err != nil {
		return err
	}
	conn, err := w.dial(w.Server, w.Token)
	if err != nil {
		return err
	}
	defer conn.Close()
	config := worker.Config{
		Conn: conn, Queue: worker.QueueAccess{Token: strings.TrimSpace(w.Token), URLs: w.NATS},
		Name: cmp.Or(w.Name, hostName()), Cores: cores, Log: c.log,
	}
	// Dialling has checked all three.
	believe, _ := w.trust()
	config.Queue.TLS, _ = believe.TLS(conn.Target())
	config.Queue.Host, _, _ = net.SplitHostPort(conn.Target())
	if config.Seats, err = seatConfig(c); err != nil {
		return err
	}
	config.Abilities = w.equip(&config.Seats)
	return worker.Run(ctx, config)
}

type workerListCommand struct {
	refereeFlags
	JSON bool `help:"Print JSON."`
}

func (workerListCommand) Help() string {
	return `Example:
  palestra worker list --server host:7400`
}

func (w *workerListCommand) Run(ctx context.Context, c *console) error {
	return w.with(ctx, c, func(conn *grpc.ClientConn) error {
		list, err := refereev1.NewAdminServiceClient(conn).ListWorkers(ctx, &refereev1.ListWorkersRequest{})
		if err != nil {
			return err
		}
		return c.answer(w.JSON, list, terminal.Workers(list, time.Now()))
	})
}
