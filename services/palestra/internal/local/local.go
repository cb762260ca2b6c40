// Package local sets up agents and matches that run on this machine.
package local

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
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// SeatConfig returns how seats are opened on this machine, before any flag.
func SeatConfig(c *console.Console) (seat.Config, error) {
	executable, err := os.Executable()
	if err != nil {
		return seat.Config{}, fmt.Errorf("find this program, to serve the built-in agents: %w", err)
	}
	return seat.Config{Games: c.Games, BuiltIns: agentservice.BuiltIns(), Executable: executable, Now: time.Now, Log: c.Log}, nil
}

// Address takes a bare word for a folder or a file, if there is one of that name
// and no built-in agent.
func Address(address string) string {
	parsed, err := seat.Parse(address)
	builtIn := slices.ContainsFunc(agentservice.BuiltIns(), func(d agent.Definition) bool { return d.Name == parsed.Agent })
	if _, missing := os.Stat(address); err == nil && parsed.Kind == seat.BuiltIn && !builtIn && missing == nil {
		return "./" + address
	}
	return address
}

// NewRunner returns a runner for this machine, and what stops all that it starts.
func NewRunner(config seat.Config) (r *runner.Runner, stop func()) {
	host := seat.NewHost(config)
	return runner.New(host, time.Now, rand.Reader), host.Close
}
