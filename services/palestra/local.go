package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// seatConfig returns how seats are opened on this machine, before any flag.
func seatConfig(c *console) (seat.Config, error) {
	executable, err := os.Executable()
	if err != nil {
		return seat.Config{}, fmt.Errorf("find this program, to serve the built-in agents: %w", err)
	}
	return seat.Config{Games: c.games, BuiltIns: agentservice.BuiltIns(), Executable: executable, Now: time.Now, Log: c.log}, nil
}

// localAddress takes a bare word for a folder or a file, if there is one of that name
// and no built-in agent.
func localAddress(address string) string {
	parsed, err := seat.Parse(address)
	builtIn := slices.ContainsFunc(agentservice.BuiltIns(), func(d agent.Definition) bool { return d.Name == parsed.Agent })
	if _, missing := os.Stat(address); err == nil && parsed.Kind == seat.BuiltIn && !builtIn && missing == nil {
		return "./" + address
	}
	return address
}

// newRunner returns a runner for this machine, and what stops all that it starts.
func newRunner(config seat.Config) (r *runner.Runner, stop func()) {
	host := seat.NewHost(config)
	return runner.New(host, time.Now, rand.Reader), host.Close
}
