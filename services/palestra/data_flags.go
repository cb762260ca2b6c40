package main

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc"

	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

const (
	defaultData  = "palestra-data"
	defaultLease = 10 * time.Second
)

type dataFlag struct {
	Data string `env:"PALESTRA_DATA" default:"${default_data}" placeholder:"DIR" help:"The data folder. Default: ${default}."`
}

// serviceConfig returns a referee service on the folder that nobody else can reach, and
// that plays nothing.
func (f dataFlag) serviceConfig(c *console) (refereeservice.Config, error) {
	seats, err := seatConfig(c)
	return refereeservice.Config{Data: f.Data, Seats: seats, Lease: defaultLease, Now: time.Now, Log: c.log}, err
}

// refereeFlags are for a command about a referee's state: a server's, or a data folder's.
type refereeFlags struct {
	dataFlag
	serverFlags
}

// with calls use with a connection to the server, or else to the folder, whether or not
// a server has that open.
func (f refereeFlags) with(ctx context.Context, c *console, use func(*grpc.ClientConn) error) error {
	conn, closeAll, err := f.open(ctx, c)
	if err != nil {
		return err
	}
	return errors.Join(use(conn), closeAll())
}

func (f refereeFlags) open(ctx context.Context, c *console) (conn *grpc.ClientConn, closeAll func() error, err error) {
	if f.Server != "" {
		conn, err = f.connect(ctx)
		return conn, conn.Close, err
	}
	if err := refereeservice.CheckData(f.Data); err != nil {
		return nil, nil, badInput(err)
	}
	config, err := f.serviceConfig(c)
	if err != nil {
		return nil, nil, err
	}
	service, err := refereeservice.Start(ctx, config)
	if errors.Is(err, refereeservice.ErrInUse) {
		conn, err = refereeservice.Knock(f.Data)
		return conn, conn.Close, err
	}
	if err != nil {
		return nil, nil, err
	}
	return service.Admin, service.Close, nil
}
