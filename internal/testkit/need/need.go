// Package need lets a test say what it needs from the machine. Without it the
// test is skipped with a message, except in CI, which must have everything.
package need

import (
	"os"
	"os/exec"
	"testing"
)

// Skip skips the test for the given reason. In CI it fails the test instead.
func Skip(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("PALESTRA_NO_SKIP") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Program returns the path of a program, and skips the test if it is not installed.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(t, "install %s to run this test", name)
	}
	return path
}
