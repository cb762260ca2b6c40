package platforms_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

var platforms = flag.Bool("platforms", false, "run the builds for Windows and arm64")

func skipUnlessAsked(t *testing.T) {
	if !*platforms {
		t.Skip("`make platforms` runs this test")
	}
}

// run runs a command at the top of the repository, and returns its output.
func run(t *testing.T, env []string, program string, arguments ...string) string {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Dir = built.Root()
	command.Env = append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, arguments, err, output)
	}
	return string(output)
}

// crossBuild builds palestra for the system that env selects, and returns its path.
func crossBuild(t *testing.T, env []string, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	run(t, env, "go", "build", "-o", path, "./services/palestra")
	return path
}
