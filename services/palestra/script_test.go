package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
)

// TestScripts runs the real program as a user would, through testdata/script.
func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("the scripts run the program in other processes")
	}
	folder := filepath.Dir(built.Palestra(t))
	// A script's own home would have Go compile its standard library again.
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", folder+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			env.Setenv("CORPUS", corpus.Path(""))
			env.Setenv("GAMES", filepath.Join(built.Root(), "games"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "capture": capture, "replace": replace,
		},
	})
}

// exits STATUS PROGRAM ARGS… is exec for a program that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if want := "exit status " + args[0]; got != want {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

// capture NAME PATTERN FILE waits for the pattern to appear in the file, and sets
// the variable to its first group.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[1])
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[2])); err != nil && args[2] != "stdout" && args[2] != "stderr" {
			continue
		}
		if match := pattern.FindStringSubmatch(ts.ReadFile(args[2])); match != nil {
			ts.Setenv(args[0], match[1])
			return
		}
	}
	ts.Fatalf("%s never matched %s", args[2], args[1])
}

// replace PATTERN TEXT FROM TO copies a file with every match of the pattern replaced.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	pattern, text := regexp.MustCompile(args[0]), ts.ReadFile(args[2])
	if !pattern.MatchString(text) {
		ts.Fatalf("%s does not match %s", args[2], args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[3]), []byte(pattern.ReplaceAllString(text, args[1])), 0o644))
}
