// Package broker runs NATS inside the referee service, with its tokens and its TLS.
package broker

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"regexp"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/palestra-arena/palestra/services/internal/queue"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
)

const (
	startTimeout = 30 * time.Second
	// A ticket is a few bytes, and a stream's description a few hundred.
	maxPayloadBytes = 64 << 10
	maxMemoryBytes  = 256 << 20
)

// Config is what a broker needs.
type Config struct {
	// Address is "HOST:PORT", or empty for a broker that only this process reaches.
	Address string
	TLS     *tls.Config
	Folder  string
	Stream  string
	Keyring *access.Keyring
	Log     *slog.Logger
}

// Broker is a running NATS server. Its clients give a worker's id as their user, and a
// token as their password.
type Broker struct {
	*server.Server
	config   Config
	workerID *regexp.Regexp
}

// Start starts a broker.
func Start(config Config) (*Broker, error) {
	b := &Broker{config: config, workerID: regexp.MustCompile(`^[0-9A-Za-z]{1,100}$`)}
	options := &server.Options{
		DontListen:                 config.Address == "",
		NoSigs:                     true,
		MaxPayload:                 maxPayloadBytes,
		JetStream:                  true,
		StoreDir:                   config.Folder,
		JetStreamMaxMemory:         maxMemoryBytes,
		JetStreamMaxStore:          1,
		DisableJetStreamBanner:     true,
		CustomClientAuthentication: b,
		TLSConfig:                  config.TLS,
		TLSTimeout:                 10,
		AuthTimeout:                10,
	}
	if !options.DontListen {
		host, port, err := net.SplitHostPort(config.Address)
		if err == nil {
			options.Port, err = strconv.Atoi(port)
		}
		if err != nil {
			return nil, fmt.Errorf("the queue's address %q must be HOST:PORT", config.Address)
		}
		options.Host = host
		if options.Port == 0 {
			options.Port = server.RANDOM_PORT
		}
	}

	var err error
	if b.Server, err = server.NewServer(options); err != nil {
		return nil, fmt.Errorf("set up the queue: %w", err)
	}
	log := &logger{log: config.Log}
	b.SetLogger(log, false, false)
	b.Start()
	for waited, step := time.Duration(0), 50*time.Millisecond; log.fatal.Load() == nil && waited < startTimeout; waited += step {
		if b.ReadyForConnections(step) {
			return b, nil
		}
	}
	b.Stop()
	if fatal := log.fatal.Load(); fatal != nil {
		return nil, fmt.Errorf("start the queue: %s", *fatal)
	}
	return nil, errors.New("the queue did not start")
}

// Port returns the port at which the broker listens, or 0.
func (b *Broker) Port() int {
	if address, ok := b.Addr().(*net.TCPAddr); ok {
		return address.Port
	}
	return 0
}

// Stop stops the broker, and waits until it has.
func (b *Broker) Stop() {
	b.Shutdown()
	b.WaitForShutdown()
}

// Check lets in the server itself, and workers to take tickets. NATS calls it.
func (b *Broker) Check(client server.ClientAuthentication) bool {
	login := client.GetOpts()
	caller := b.config.Keyring.Find(login.Password)
	switch {
	case caller == nil:
		return false
	case caller.Role == access.Admin && caller.Name == access.LocalName:
		return true
	case caller.Role != access.Worker || !b.workerID.MatchString(login.Username):
		return false
	}
	publish, subscribe := queue.Permissions(b.config.Stream, queue.Inbox(login.Username))
	client.RegisterUser(&server.User{Username: login.Username, Permissions: &server.Permissions{
		Publish: &server.SubjectPermission{Allow: publish}, Subscribe: &server.SubjectPermission{Allow: subscribe},
	}})
	id := client.GetID()
	context.AfterFunc(caller.Valid, func() { _ = b.DisconnectClientByID(id) }) // it may have left
	return true
}

// logger passes on what NATS has to say, and keeps why it could not start.
type logger struct {
	log   *slog.Logger
	fatal atomic.Pointer[string]
}

func (l *logger) Fatalf(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	l.fatal.CompareAndSwap(nil, &text)
}

func (l *logger) Errorf(format string, args ...any) {
	l.log.Warn("queue: " + fmt.Sprintf(format, args...))
}
func (l *logger) Warnf(format string, args ...any) {
	l.log.Debug("queue: " + fmt.Sprintf(format, args...))
}
func (*logger) Noticef(string, ...any) {}
func (*logger) Debugf(string, ...any)  {}
func (*logger) Tracef(string, ...any)  {}
