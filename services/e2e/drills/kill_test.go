//go:build linux

package drills_test

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func TestKillingWorkers(t *testing.T) {
	t.Parallel()
	c := newCup(t)
	s := c.serve("", "--cores 0 --lease 2s")
	token := c.workerToken("", "lab")
	hire := func() *built.Program {
		return c.start("palestra worker --server %s --token %s --cores 2", s.address, token)
	}
	organiser := c.start("palestra tournament run cup.yaml --json %s", s.reach)
	for range 3 {
		worker := hire()
		c.atRandom()
		worker.Kill()
	}
	last := hire()
	c.openGate()
	c.check("", organiser)

	for _, p := range []*built.Program{last, s.Program} {
		p.Signal(syscall.SIGTERM)
		p.Finish(0)
	}
	c.awaitNoProcess() // nor the killed workers' agent services
}

func TestKillingTheServer(t *testing.T) {
	t.Parallel()
	c := newCup(t)
	s := c.serve("", "--cores 1 --in-process")
	c.start("palestra worker --server %s --token %s --cores 1 --in-process", s.address, c.workerToken("", "lab"))
	organiser := c.start("palestra tournament run cup.yaml --json %s", s.reach)
	for running, kills := s.Program, 0; kills < 3; kills++ {
		c.atRandom()
		running.Kill()
		running = c.start(
			"palestra serve --data data --listen %s --web 127.0.0.1:0 --queue 127.0.0.1:0 --cores %d --in-process",
			s.address,
			1-kills/2,
		)
		running.Await("Serving")
	}
	c.openGate() // the last server plays nothing itself, so the worker must have come back
	c.check("", organiser)
}

func TestKillingTournamentRun(t *testing.T) {
	t.Parallel()
	c := newCup(t)
	const command = "palestra tournament run cup.yaml --data data --json"
	for range 3 {
		organiser := c.start(command)
		organiser.Await("tournament 1")
		c.atRandom()
		organiser.Kill()
	}
	c.openGate()
	c.check("", c.start(command))
	c.awaitNoProcess()
}

func TestFreezingAWorkerPastItsLease(t *testing.T) {
	t.Parallel()
	c := newCup(t)
	s := c.serve("", "--cores 0 --lease 2s")
	token := c.workerToken("", "lab")
	var workers []*built.Program
	for range 2 {
		workers = append(
			workers,
			c.start("palestra worker --server %s --token %s --cores 1 --in-process", s.address, token),
		)
	}
	organiser := c.start("palestra tournament run cup.yaml --json %s", s.reach)
	c.awaitStopped(2)
	workers[0].Signal(syscall.SIGSTOP)
	c.passes <- struct{}{} // both games can now go on, but only one worker does
	c.passes <- struct{}{}
	c.awaitWorkers("", 2) // the server's own, and the other

	workers[0].Signal(syscall.SIGCONT)
	workers[1].Signal(syscall.SIGTERM)
	workers[1].Finish(0)
	c.openGate()
	c.check("", organiser)
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	c := newCup(t)
	disk := filepath.Join(c.folder, "data")
	if err := os.Mkdir(disk, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=8m"); err != nil {
		need.Skip(t, "mounting a small disk needs root: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })

	s := c.serve("", "--in-process")
	organiser := c.start("palestra tournament run cup.yaml --json %s", s.reach)
	c.atRandom()
	ballast := filepath.Join(disk, "ballast")
	if err := os.WriteFile(ballast, slices.Repeat([]byte{1}, 8<<20), 0o600); err == nil {
		t.Fatal("the disk is not full")
	}
	c.openGate()
	s.Await("cannot use its storage")
	if err := os.Remove(ballast); err != nil {
		t.Fatal(err)
	}
	c.check("", organiser)
}
