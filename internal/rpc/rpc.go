// Package rpc holds what both ends of every gRPC connection must agree on.
package rpc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/keepalive"
)

// MaxMessageBytes limits a message from an agent, on any transport. It has room for every cell of
// the largest sheet.
const MaxMessageBytes = 4 << 20

// With static flow-control windows, gRPC sends no pings to size them, which makes each round trip
// cheaper. They also limit how much data a stream can make its reader buffer.
const (
	streamWindow     = 128 << 10
	connectionWindow = 4 << 20
)

// ServerOptions returns the options of every server.
func ServerOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		grpc.MaxRecvMsgSize(MaxMessageBytes),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second}),
	}
}

// Listen listens at "HOST:PORT" or "unix:PATH".
func Listen(ctx context.Context, address string) (net.Listener, error) {
	network := "tcp"
	if path, ok := strings.CutPrefix(address, "unix:"); ok {
		network = "unix"
		address = strings.TrimPrefix(path, "//")
		removeStaleSocket(ctx, address)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, network, address)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen at %s: %w", address, failure.Err)
	}
	return listener, err
}

// removeStaleSocket removes a socket that a killed server left behind.
func removeStaleSocket(ctx context.Context, path string) {
	if info, err := os.Lstat(path); err != nil || info.Mode().Type() != fs.ModeSocket {
		return
	}
	if conn, err := new(net.Dialer).DialContext(ctx, "unix", path); err == nil {
		conn.Close()
		return
	}
	os.Remove(path)
}

// Address returns where a listener is, in the form that Listen takes.
func Address(listener net.Listener) string {
	if listener.Addr().Network() == "unix" {
		return "unix:" + listener.Addr().String()
	}
	return listener.Addr().String()
}
