package grpcagent

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/join"
	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// Invitation says which referee to dial, and with what. With no Pin, CA or Insecure, a
// referee on loopback speaks plain text, and any other must have a certificate that the
// system trusts.
type Invitation struct {
	Server   string // "HOST:PORT"
	Ticket   string
	Pin      string // "sha256:…" of a certificate that the referee made itself
	CA       string // PEM of the certificates that may sign the referee's
	Insecure bool   // plain text, anywhere
}

// Join dials a referee and plays every match of a ticket, reconnecting as needed. A
// panic loses only its own match. Stack traces and progress messages go to standard error.
func Join(ctx context.Context, invitation Invitation, definitions ...agent.Definition) error {
	security := trust.Client{Pin: invitation.Pin, CA: invitation.CA, Insecure: invitation.Insecure}
	conn, err := rpc.DialReferee(invitation.Server, security, invitation.Ticket)
	if err != nil {
		return err
	}
	defer conn.Close()
	session := NewSession(time.Now, definitions...)
	answer := func(ctx context.Context, message *agentv1.RefereeMessage) (_ *agentv1.AgentMessage, err error) {
		defer func() {
			if p := recover(); p != nil {
				fmt.Fprintf(os.Stderr, "panic: %v\n\n%s", p, debug.Stack())
				err = fmt.Errorf("it panicked: %v", p)
			}
		}()
		return session.Answer(ctx, message)
	}
	return join.Run(ctx, conn, answer, func(news string) { fmt.Fprintln(os.Stderr, news) })
}
