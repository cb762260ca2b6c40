// Package flags has the groups of flags that several commands share. A command embeds a group,
// and the group's methods turn its values into a configuration or a connection.
package flags

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"google.golang.org/grpc"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

const (
	// DefaultPort is the port of a server whose address has none.
	DefaultPort = "7400"
	maxPEMBytes = 1 << 20
)

// ServerTrust has the flags that say how to verify a server's certificate.
type ServerTrust struct {
	Pin      string `env:"PALESTRA_PIN" placeholder:"sha256:…" help:"The certificate that the server made for itself."`
	CA       string `env:"PALESTRA_CA" placeholder:"FILE" help:"The certificates that may sign the server's."`
	Insecure bool   `help:"Speak plain text, even to another machine."`
}

// TrustConfig returns what the flags ask for. It reads the file of --ca.
func (f ServerTrust) TrustConfig() (config trust.Client, err error) {
	config = trust.Client{Pin: f.Pin, Insecure: f.Insecure}
	if f.CA != "" {
		config.CA, err = textfile.Read(f.CA, maxPEMBytes)
	}
	return config, err
}

// Dial returns a connection that has not yet been tried.
func (f ServerTrust) Dial(server, token string) (*grpc.ClientConn, error) {
	config, err := f.TrustConfig()
	if err != nil {
		return nil, console.BadInput(err)
	}
	conn, err := rpc.DialReferee(serverAddress(server), config, token)
	return conn, console.BadInput(err)
}

// serverAddress returns "HOST:PORT" for a server as people write one.
func serverAddress(server string) string {
	if _, rest, ok := strings.Cut(server, "://"); ok {
		server = strings.TrimSuffix(rest, "/")
	}
	if _, _, err := net.SplitHostPort(server); err != nil {
		return net.JoinHostPort(strings.Trim(server, "[]"), DefaultPort)
	}
	return server
}

// Remote has the flags of a command that can do its work on a server.
type Remote struct {
	Server string `placeholder:"HOST:PORT" help:"A running referee service."`
	Token  string `env:"PALESTRA_TOKEN" help:"Your token for it."`
	ServerTrust
}

// Connect returns a connection to the server, after checking that it accepts the token.
func (f Remote) Connect(ctx context.Context) (*grpc.ClientConn, error) {
	if f.Token == "" {
		return nil, console.BadInput(errors.New("--server needs --token or $PALESTRA_TOKEN: " +
			"`palestra serve` prints the first token, and `palestra token create` makes more"))
	}
	conn, err := f.Dial(f.Server, f.Token)
	if err != nil {
		return nil, err
	}
	if _, err := remote.Greet(ctx, conn); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// Player returns a player that sends its matches to the server. It prints each ticket, and
// each reason for waiting once.
func (f Remote) Player(c *console.Console, conn *grpc.ClientConn) *remote.Player {
	var printed sync.Map
	return &remote.Player{
		Client: refereev1.NewRefereeServiceClient(conn),
		NewID:  rand.Text,
		Invite: func(ticket *refereev1.Ticket) { c.Say("%s", f.Invitation(ticket)) },
		Waiting: func(reason string) {
			if _, again := printed.LoadOrStore(reason, true); !again {
				c.Say("%s", reason)
			}
		},
	}
}

// Invitation tells an agent's author how to use a ticket.
func (f Remote) Invitation(ticket *refereev1.Ticket) string {
	line := fmt.Sprintf("%s dials in with: palestra agent join AGENT --server %s --ticket %s",
		ticket.GetAgent(), cmp.Or(f.Server, "HOST:PORT"), ticket.GetSecret())
	switch {
	case f.Pin != "":
		line += " --pin " + f.Pin
	case f.Insecure:
		line += " --insecure"
	}
	if ticket.GetSeats() > 1 {
		line += fmt.Sprintf(" (run it %d times at once, one for each seat)", ticket.GetSeats())
	}
	return line
}
