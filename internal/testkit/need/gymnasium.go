package need

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

// Gymnasium returns the folder of a Python environment that has gymnasium and numpy, or skips the
// test. It is the one that PALESTRA_GYMNASIUM names, or else the one that .ci/install makes.
func Gymnasium(t testing.TB) string {
	t.Helper()
	folder := cmp.Or(os.Getenv("PALESTRA_GYMNASIUM"), filepath.Join(built.Root(), ".tools", "conda"))
	if err := exec.Command(filepath.Join(folder, "bin", "python3"), "-c", "import gymnasium").Run(); err != nil {
		Skip(t, "run .ci/install, or set PALESTRA_GYMNASIUM to a Python environment with gymnasium, to run this test")
	}
	return folder
}
