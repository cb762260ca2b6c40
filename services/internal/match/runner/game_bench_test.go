//go:build unix

package runner_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

const connectFourGames = 1000

// turnCost adds up the CPU time of some turns.
type turnCost struct {
	turns   int
	seconds float64
}

func (c *turnCost) microseconds() float64 { return 1e6 * c.seconds / float64(c.turns) }

// addOurs plays a series with the whole command, and saves every record with its frames.
func (c *turnCost) addOurs(b *testing.B, flags ...string) {
	b.Helper()
	folder := b.TempDir()
	command := exec.Command(built.Palestra(b), "play", filepath.Join(built.Root(), "games", "connect-four"),
		"random", "random", "--games", fmt.Sprint(connectFourGames), "--record", filepath.Join(folder, "game.jsonl"))
	command.Args = append(command.Args, flags...)
	c.seconds += cpuOf(func() {
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, output)
		}
	}).Seconds()
	for n := range connectFourGames {
		record, err := recordfile.Load(recordfile.Numbered(filepath.Join(folder, "game.jsonl"), n+1, connectFourGames))
		if err != nil {
			b.Fatal(err)
		}
		for _, step := range record.Steps(0) {
			if step.GetState().GetFrame() == nil {
				b.Fatal("a step was recorded without its frame")
			}
			c.turns++
		}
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
	var inProcess, overGRPC turnCost
	for b.Loop() {
		inProcess.addOurs(b, "--in-process")
		overGRPC.addOurs(b)
		for i, program := range programs {
			peers[i].addPeer(b, program)
		}
	}
	b.ReportMetric(inProcess.microseconds(), "in-process-cpu-µs")
	b.ReportMetric(overGRPC.microseconds(), "grpc-cpu-µs")
	for i, program := range programs {
		name := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
		b.ReportMetric(peers[i].microseconds(), name+"-cpu-µs")
		b.ReportMetric(inProcess.microseconds()/peers[i].microseconds(), "in-process/"+name)
	}
}
