package servercmd

import (
	"cmp"
	"context"
	"net"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
	"github.com/palestra-arena/palestra/services/worker"
)

// Worker is `palestra worker`.
type Worker struct {
	Start workerStartCommand `cmd:"" default:"withargs" help:"Play a server's matches. This is the default."`
	List  workerListCommand  `cmd:"" help:"Show a server's workers, and what they are doing."`
}

const workerExample = `Example:
  palestra token create lab-1 --role worker       on the server
  palestra worker --server host:7400 --token … --pin sha256:…`

// Help returns the details and examples for --help.
func (Worker) Help() string {
	return "See \"palestra worker start --help\" for the flags.\n\n" + workerExample
}

type workerStartCommand struct {
	Server string `required:"" env:"PALESTRA_SERVER" placeholder:"HOST:PORT" help:"The referee service."`
	Token  string `required:"" env:"PALESTRA_TOKEN" help:"A worker's token for it."`
	flags.ServerTrust
	Name string `help:"What to call this worker. Default: the machine's name."`
	NATS string `env:"PALESTRA_NATS" placeholder:"URLS" help:"How to reach the server's outside NATS cluster, if not as the server does."`
	flags.Worker
}

// Help returns the details and examples for --help.
func (workerStartCommand) Help() string { return workerExample }

func (w *workerStartCommand) Run(ctx context.Context, c *console.Console) error {
	cores, err := w.CoreCount(1)
	if err != nil {
		return err
	}
	conn, err := w.Dial(w.Server, w.Token)
	if err != nil {
		return err
	}
	defer conn.Close()
	config := worker.Config{
		Conn:  conn,
		Queue: worker.QueueAccess{Token: strings.TrimSpace(w.Token), URLs: w.NATS},
		Name:  cmp.Or(w.Name, hostName()),
		Cores: cores,
		Log:   c.Log,
	}
	// The next three calls cannot fail, since Dial has checked the same inputs.
	trusted, _ := w.TrustConfig()
	config.Queue.TLS, _ = trusted.TLS(conn.Target())
	config.Queue.Host, _, _ = net.SplitHostPort(conn.Target())
	if config.Seats, err = local.SeatConfig(c); err != nil {
		return err
	}
	config.Abilities = w.ConfigureSeats(&config.Seats)
	return worker.Run(ctx, config)
}

type workerListCommand struct {
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (workerListCommand) Help() string {
	return `Example:
  palestra worker list --server host:7400`
}

func (w *workerListCommand) Run(ctx context.Context, c *console.Console) error {
	return w.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		list, err := refereev1.NewAdminServiceClient(conn).ListWorkers(ctx, &refereev1.ListWorkersRequest{})
		if err != nil {
			return err
		}
		return c.PrintResponse(w.JSON, list, terminal.Workers(list, time.Now()))
	})
}

func hostName() string {
	name, _ := os.Hostname()
	return cmp.Or(name, "worker")
}
