package gymcmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// TestFromPython runs the tests of the command's one client, in clients/python/tests/learning.
func TestFromPython(t *testing.T) {
	if testing.Short() {
		t.Skip("the tests run the program in other processes")
	}
	python := filepath.Join(need.Gymnasium(t), "bin", "python3")
	for _, file := range []string{"test_gym.py", "test_environments.py", "test_pettingzoo.py"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			tests := exec.Command(python, "-m", "unittest", "discover", "-s", "tests/learning", "-p", file)
			tests.Dir = filepath.Join(built.Root(), "clients", "python")
			tests.Env = append(os.Environ(), "PALESTRA_BIN="+built.Palestra(t))
			built.Start(t, tests).Finish(0)
		})
	}
}
