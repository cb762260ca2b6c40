//go:build linux

package drills_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func timed(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

// peakMB returns the most memory that a living process has had.
func peakMB(b *testing.B, id int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", id))
	if err != nil {
		b.Fatal(err)
	}
	kilobytes, _ := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindStringSubmatch(string(status))[1], 64)
	return kilobytes / 1000
}

// No game begins until all have both their agents, which this process serves.
func BenchmarkAThousandMatchesAtOnce(b *testing.B) {
	const matches = 1000
	for b.Loop() {
		d := newDrill(b)
		var seated sync.WaitGroup
		seated.Add(2 * matches)
		service := d.serveHere(func() { seated.Done(); seated.Wait() }, func(context.Context, int) {})
		d.write(
			"cup.yaml",
			fmt.Sprintf(
				"game: knights\ngames: %d\nagents:\n- {name: a, agent: %q, max_matches: %[1]d}\n- {name: b, agent: %[2]q, max_matches: %[1]d}\n",
				matches,
				service,
			),
		)
		s := d.serve("", fmt.Sprintf("--cores %d", matches))
		standings := d.run("palestra tournament run cup.yaml --json %s", s.reach)
		if strings.Count(standings, `"failures":{}`) != 2 {
			b.Fatalf("some agent was blamed: %s", standings)
		}
		b.ReportMetric(peakMB(b, s.Process.Pid), "referee-MB")
		b.ReportMetric(peakMB(b, os.Getpid()), "agents-MB")
	}
}

func BenchmarkASecondWorker(b *testing.B) {
	taskset := need.Program(b, "taskset")
	play := func(cores ...string) float64 {
		d := newDrill(b)
		d.write("cup.yaml", "game: knights\ngames: 40\nagents: [a=mcts:iterations=500, b=mcts:iterations=500]\n")
		everywhere := taskset + " -c " + strings.Join(cores, ",")
		s := d.serve(everywhere, "--cores 0")
		defer s.Kill()
		for _, core := range cores {
			defer d.start("%s -c %s palestra worker --server %s --token %s --cores 1", taskset, core, s.address, d.workerToken("", core)).
				Kill()
		}
		d.awaitWorkers("", 1+len(cores))
		return timed(func() { d.run("%s palestra tournament run cup.yaml %s", everywhere, s.reach) })
	}
	var one, two float64
	for b.Loop() {
		one, two = one+play("0"), two+play("0", "1")
	}
	b.ReportMetric(one/two, "speed-up")
}

// The same one-second matches, one at a time, with and without a server.
func BenchmarkQueueAndStore(b *testing.B) {
	var direct, served float64
	for b.Loop() {
		d := newDrill(b)
		slow := d.serveHere(func() {}, func(_ context.Context, turn int) {
			if turn == 1 {
				time.Sleep(time.Second)
			}
		})
		s := d.serve("", "")
		d.awaitWorkers("", 1)
		direct += timed(func() { d.run("palestra play knights greedy %s --games 10 --parallel 1", slow) })
		served += timed(func() { d.run("palestra play knights greedy %s --games 10 --parallel 1 %s", slow, s.reach) })
	}
	b.ReportMetric(100*(served/direct-1), "%-added")
}

func BenchmarkALargeTournament(b *testing.B) {
	play := func(entrants int) (perSecond, cpuEach float64) {
		d, file := newDrill(b), "game: knights\ngames: 2\nagents:\n"
		for i := range entrants {
			file += fmt.Sprintf("- e%d=random\n", i)
		}
		d.write("cup.yaml", file)
		var organiser *built.Program
		took := timed(func() { organiser = d.start("palestra tournament run cup.yaml --json --in-process").Finish(0) })
		matches := float64(entrants * (entrants - 1))
		return matches / took, 1000 * (organiser.ProcessState.UserTime() + organiser.ProcessState.SystemTime()).Seconds() / matches
	}
	for b.Loop() {
		smallRate, smallCost := play(64)
		largeRate, largeCost := play(200)
		b.ReportMetric(smallRate, "matches/s@4032")
		b.ReportMetric(largeRate, "matches/s@39800")
		b.ReportMetric(smallCost, "cpu-ms@4032")
		b.ReportMetric(largeCost, "cpu-ms@39800")
	}
}

// BenchmarkAMillionMatches times a tournament of 998,000 matches to its first result, and measures
// the server's memory once it has also shown the standings.
func BenchmarkAMillionMatches(b *testing.B) {
	file := []byte("game: knights\ngames: 8\nagents:\n")
	for i := range 500 {
		file = fmt.Appendf(file, "- e%d=random\n", i)
	}
	hasPlayed := regexp.MustCompile(`"games":[1-9]`)
	for b.Loop() {
		d := newDrill(b)
		d.write("cup.yaml", string(file))
		s := d.serve("", "")
		var organiser, show *built.Program
		took := timed(func() {
			organiser = d.start("palestra tournament run cup.yaml %s", s.reach)
			organiser.Await("tournament 1")
			built.Eventually(b, "a result", func() bool {
				show = d.start("palestra tournament show 1 --json %s", s.reach).Finish(0)
				return hasPlayed.MatchString(show.Out())
			})
		})
		b.ReportMetric(took, "first-result-s")
		b.ReportMetric(peakMB(b, s.Process.Pid), "referee-MB")
		b.ReportMetric(float64(show.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1000, "show-MB")
		organiser.Kill()
		s.Kill()
	}
}
