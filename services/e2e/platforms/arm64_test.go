package platforms_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func TestTheRulesHoldOnArm64(t *testing.T) {
	skipUnlessAsked(t)
	qemu := need.Program(t, "qemu-aarch64-static")
	rules := []string{"./referee/knights/...", "./referee/belkan/...", "./games/.../rules", "./games/.../world"}
	output := run(t, []string{"GOARCH=arm64"}, "go", append([]string{"test", "-short", "-exec", qemu}, rules...)...)
	t.Log(output)
}

// A record that is made on arm64 must replay on this machine, and the same seed must give the
// same match on both.
func TestAMatchOnArm64IsTheSameAsHere(t *testing.T) {
	skipUnlessAsked(t)
	qemu := need.Program(t, "qemu-aarch64-static")
	here := built.Palestra(t)
	arm64 := crossBuild(t, []string{"GOARCH=arm64"}, "palestra")
	if platform := run(t, nil, qemu, arm64, "version"); !strings.Contains(platform, "linux/arm64") {
		t.Fatalf("this is not the arm64 build: %s", platform)
	}

	record := filepath.Join(t.TempDir(), "arm64.replay")
	match := []string{"play", "knights", "master:level=3", "greedy", "--seed", "7", "--move-time", "1m", "--in-process"}
	onArm64 := run(t, nil, qemu, append(append([]string{arm64}, match...), "--record", record)...)
	run(t, nil, here, "replay", "verify", record)

	// The last board and the verdict come before the thinking times, which differ.
	ending, _, _ := strings.Cut(run(t, nil, here, match...), " plies.")
	if !strings.Contains(ending, "wins") || !strings.HasPrefix(onArm64, ending) {
		t.Errorf("here the match ended:\n%s\nand on arm64:\n%s", ending, onArm64)
	}
}
