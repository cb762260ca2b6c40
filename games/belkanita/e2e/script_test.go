// Package e2e_test uses Belkanita through the palestra program, as students and teachers do.
package e2e_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// TestMain has all tests share a cache, and so one build of the interface's main program.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "cache")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("PALESTRA_CACHE", cache)
	m.Run()
}

func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the program and compilers in other processes")
	}
	need.Program(t, "g++")
	t.Parallel()
}

func TestScripts(t *testing.T) {
	slow(t)
	need.Program(t, "python3")
	programs := filepath.Dir(built.Palestra(t))
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", programs+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("GAME", filepath.Join(built.Root(), "games", "belkanita"))
			for _, name := range []string{"HOME", "GOCACHE", "PALESTRA_CACHE"} {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
	})
}
