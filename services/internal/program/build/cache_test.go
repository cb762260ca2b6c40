package build

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// maker is a build that counts its runs.
type maker struct {
	runs atomic.Int32
	err  error
}

var product = strings.Repeat("x", 10_000)

func (m *maker) fetch(t *testing.T, c *cache, name string) error {
	folder := t.TempDir()
	err := c.fetch(t.Context(), digest(name), folder, func(folder string) error {
		m.runs.Add(1)
		return errors.Join(m.err, writeFiles(folder, map[string][]byte{"bin/run.sh": []byte(product)}))
	})
	if data, _ := os.ReadFile(filepath.Join(folder, "bin", "run.sh")); err == nil && string(data) != product {
		t.Errorf("%s came with %d bytes", name, len(data))
	}
	return err
}

func TestMatchesAndProcessesShareABuild(t *testing.T) {
	var m maker
	folder := t.TempDir()
	processes := []*cache{newCache(folder, maxCacheBytes, time.Now), newCache(folder, maxCacheBytes, time.Now)}
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			if err := m.fetch(t, processes[i%2], "a"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if runs := m.runs.Load(); runs > 2 {
		t.Errorf("two processes built it %d times", runs)
	}
}

func TestOnlyTheAgentsFailuresAreKept(t *testing.T) {
	now := time.Now()
	c := newCache(t.TempDir(), maxCacheBytes, func() time.Time { return now })
	ours, theirs := &maker{
		err: errors.New("no sandbox"),
	}, &maker{
		err: &Failure{Cause: "it did not compile", Log: "the log"},
	}
	for range 3 {
		_ = ours.fetch(t, c, "a")
		if failure, ok := errors.AsType[*Failure](theirs.fetch(t, c, "b")); !ok || failure.Log != "the log" {
			t.Fatalf("got %v", failure)
		}
	}
	if ours.runs.Load() != 3 || theirs.runs.Load() != 1 {
		t.Errorf("our error was tried %d times, and theirs %d", ours.runs.Load(), theirs.runs.Load())
	}
	now, theirs.err = now.Add(2*failureTTL), nil
	if err := theirs.fetch(t, c, "b"); err != nil {
		t.Errorf("an old failure still stands: %v", err)
	}
}

func TestTheLeastUsedBuildIsEvicted(t *testing.T) {
	c := newCache(t.TempDir(), 30_000, time.Now) // room for two
	bystander := filepath.Join(c.folder, "notes.txt")
	if err := os.WriteFile(bystander, []byte(product+product+product), 0o600); err != nil {
		t.Fatal(err)
	}
	var m maker
	for i, name := range []string{"used", "idle"} {
		_ = m.fetch(t, c, name)
		_ = os.Chtimes(
			filepath.Join(c.folder, digest(name)+".tar"),
			time.Time{},
			time.Now().Add(time.Duration(i-2)*time.Hour),
		)
	}
	for i, step := range []struct {
		name string
		runs int32
	}{{"used", 2}, {"new", 3}, {"used", 3}, {"idle", 4}} {
		if err := m.fetch(t, c, step.name); err != nil || m.runs.Load() != step.runs {
			t.Errorf("step %d: %d builds, want %d (%v)", i, m.runs.Load(), step.runs, err)
		}
	}
	if _, err := os.Stat(bystander); err != nil {
		t.Error(err)
	}
}

func TestWhatAKilledBuildLeftIsEvicted(t *testing.T) {
	c := newCache(t.TempDir(), 30_000, time.Now)
	unfinished := filepath.Join(c.folder, ".palestra-123.tmp")
	if err := os.WriteFile(unfinished, make([]byte, 30_000), 0o600); err != nil {
		t.Fatal(err)
	}
	_ = os.Chtimes(unfinished, time.Time{}, time.Now().Add(-time.Hour))
	_ = new(maker).fetch(t, c, "a")
	if _, err := os.Stat(unfinished); err == nil {
		t.Error("it is still there")
	}
}

func TestADamagedEntryIsBuiltAgain(t *testing.T) {
	var m maker
	c := newCache(t.TempDir(), maxCacheBytes, time.Now)
	_ = m.fetch(t, c, "a")
	if err := os.Truncate(filepath.Join(c.folder, digest("a")+".tar"), 5000); err != nil {
		t.Fatal(err)
	}
	if err := m.fetch(t, c, "a"); err != nil || m.runs.Load() != 2 {
		t.Errorf("%d builds (%v)", m.runs.Load(), err)
	}
}
