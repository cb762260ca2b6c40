package flags

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc"

	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

const (
	// DefaultData is the data folder of a command that names none.
	DefaultData  = "palestra-data"
	defaultLease = 10 * time.Second
)

// DataFolder has the flag that names the folder in which a referee keeps its state.
type DataFolder struct {
	Data string `env:"PALESTRA_DATA" default:"${default_data}" placeholder:"DIR" help:"The data folder. Default: ${default}."`
}

// ServiceConfig returns the configuration of a referee service on the folder. Until the caller
// adds them, the service has no listener and no worker.
func (f DataFolder) ServiceConfig(c *console.Console) (refereeservice.Config, error) {
	seats, err := local.SeatConfig(c)
	return refereeservice.Config{Data: f.Data, Seats: seats, Lease: defaultLease, Now: time.Now, Log: c.Log}, err
}

// Referee has the flags of a command that works on either a server or a data folder.
type Referee struct {
	DataFolder
	Remote
}

// WithConnection calls use with a connection to the server, if one is named. Otherwise the
// connection is to the data folder's running server, or to a service started for this call.
func (f Referee) WithConnection(ctx context.Context, c *console.Console, use func(*grpc.ClientConn) error) error {
	conn, closeAll, err := f.open(ctx, c)
	if err != nil {
		return err
	}
	return errors.Join(use(conn), closeAll())
}

func (f Referee) open(ctx context.Context, c *console.Console) (*grpc.ClientConn, func() error, error) {
	if f.Server != "" {
		conn, err := f.Connect(ctx)
		return conn, conn.Close, err
	}
	if err := refereeservice.CheckData(f.Data); err != nil {
		return nil, nil, console.BadInput(err)
	}
	config, err := f.ServiceConfig(c)
	if err != nil {
		return nil, nil, err
	}
	service, err := refereeservice.Start(ctx, config)
	if errors.Is(err, refereeservice.ErrInUse) {
		conn, err := refereeservice.Knock(f.Data)
		return conn, conn.Close, err
	}
	if err != nil {
		return nil, nil, err
	}
	return service.Admin, service.Close, nil
}
