// Package built gives tests the palestra program, built from this checkout.
package built

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Root returns the folder that holds go.mod.
func Root() string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", "..")
}

// Palestra returns the path of the program. All packages' tests share one build.
func Palestra(t testing.TB) string {
	t.Helper()
	folder := filepath.Join(Root(), "bin", "test")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	lock := filepath.Join(folder, "lock")
	unlock, err := lockedfile.MutexAt(lock).Lock()
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()

	path := filepath.Join(folder, "palestra")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	// A program newer than this run of the tests is current. Looking at it also
	// keeps `go test` from caching a result that depends on it.
	if !newerThanTests(path) {
		build := exec.Command("go", "build", "-o", path, "./services/palestra")
		build.Dir = Root()
		if output, err := build.CombinedOutput(); err != nil {
			t.Fatalf("go build: %v\n%s", err, output)
		}
	}
	return path
}

func newerThanTests(path string) bool {
	program, err := os.Stat(path)
	if err != nil {
		return false
	}
	self, err := os.Executable()
	if err != nil {
		return false
	}
	tests, err := os.Stat(self)
	return err == nil && program.ModTime().After(tests.ModTime())
}
