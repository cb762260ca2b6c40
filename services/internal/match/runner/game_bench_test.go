//go:build unix

package runner_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/cpuused"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

const connectFourGames = 1000

// turnCost adds up the CPU time of some turns.
type turnCost struct {
	turns   int
	seconds float64
}

func (c *turnCost) microseconds() float64 { return 1e6 * c.seconds / float64(c.turns) }

// addOurs plays a series with the whole command. Every match is recorded with its frames.
func (c *turnCost) addOurs(b *testing.B, flags []string) {
	b.Helper()
	command := exec.Command(built.Palestra(b), "play", filepath.Join(built.Root(), "games", "connect-four"),
		"random", "random", "--json", "--games", fmt.Sprint(connectFourGames))
	command.Args = append(command.Args, flags...)
	command.Dir = b.TempDir()
	var output []byte
	var err error
	c.seconds += cpuused.By(func() { output, err = command.Output() }).Seconds()
	if err != nil {
		b.Fatal(err)
	}
	for line := range bytes.Lines(output) {
		var match struct{ Steps int }
		if err := json.Unmarshal(line, &match); err != nil {
			b.Fatal(err)
		}
		c.turns += match.Steps
	}
}

// addPeer runs a program that is given a number of games, and prints the turns that it played
// and the CPU seconds that they took.
func (c *turnCost) addPeer(b *testing.B, program string) {
	b.Helper()
	output, err := exec.Command(program, fmt.Sprint(connectFourGames)).Output()
	var run turnCost
	if _, unread := fmt.Sscan(string(output), &run.turns, &run.seconds); err != nil || unread != nil {
		b.Fatalf("%s (%v) printed: %s", program, err, output)
	}
	c.turns += run.turns
	c.seconds += run.seconds
}

// BenchmarkConnectFourTurn times a turn of a game in Python between built-in random agents. That
// counts every process from its start. PALESTRA_PEERS may list programs to time in the same run.
func BenchmarkConnectFourTurn(b *testing.B) {
	need.Program(b, "python3")
	programs := filepath.SplitList(os.Getenv("PALESTRA_PEERS"))
	peers := make([]turnCost, len(programs))
	variants := map[string][]string{
		// The peers play one match at a time too.
		"in-process": {"--parallel", "1", "--in-process"},
		"saved":      {"--parallel", "1", "--in-process", "--record", "game.binpb"},
		"grpc":       {"--parallel", "1"},
		"all-cores":  {"--in-process"},
	}
	ours := map[string]*turnCost{}
	for b.Loop() {
		for name, flags := range variants {
			ours[name] = cmp.Or(ours[name], new(turnCost))
			ours[name].addOurs(b, flags)
		}
		for i, program := range programs {
			peers[i].addPeer(b, program)
		}
	}
	for name, cost := range ours {
		b.ReportMetric(cost.microseconds(), name+"-cpu-µs")
	}
	for i, program := range programs {
		name := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
		b.ReportMetric(peers[i].microseconds(), name+"-cpu-µs")
		b.ReportMetric(ours["in-process"].microseconds()/peers[i].microseconds(), "in-process/"+name)
	}
}
