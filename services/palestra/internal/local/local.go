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

// SeatConfig returns the default way to run agents on this machine.
func SeatConfig(c *console.Console) (seat.Config, error) {
	executable, err := os.Executable()
	if err != nil {
		return seat.Config{}, fmt.Errorf("find this program, to serve the built-in agents: %w", err)
	}
	return seat.Config{
		Games:      c.Games,
		BuiltIns:   agentservice.BuiltIns(),
		Executable: executable,
		Now:        time.Now,
		Log:        c.Log,
	}, nil
}

// Address returns an agent's address as the user wrote it, except that a bare word becomes a
// path if it names a file or a folder here and is not a built-in agent.
func Address(address string) string {
	parsed, err := seat.Parse(address)
	if err != nil || parsed.Kind != seat.BuiltIn {
		return address
	}
	hasName := func(d agent.Definition) bool { return d.Name == parsed.Agent }
	if slices.ContainsFunc(agentservice.BuiltIns(), hasName) {
		return address
	}
	path, _ := seat.CutOptions(address)
	if _, err := os.Stat(path); err != nil {
		return address
	}
	return "./" + address
}

// NewRunner returns a runner for this machine, and a function that stops its agents.
func NewRunner(config seat.Config) (r *runner.Runner, stop func()) {
	host := seat.NewHost(config)
	return runner.New(host, time.Now, rand.Reader), host.Close
}
