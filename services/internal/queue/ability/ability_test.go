package ability_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
)

func TestOnlyAWorkingSandboxGivesAbilities(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var logged strings.Builder
	log := slog.New(slog.NewTextHandler(&logged, nil))

	if got := ability.Detect(sandbox.Unconfined(), log); !slices.Contains(got, ability.Sandbox) {
		t.Errorf("a worker that may run code has only %q", got)
	}
	broken := sandbox.New(sandbox.Config{Level: "no such level"})
	if got := ability.Detect(broken, log); len(got) > 0 {
		t.Errorf("a worker with no sandbox has %q", got)
	}
	if !strings.Contains(logged.String(), "left to other workers") {
		t.Errorf("the log has %q", logged.String())
	}
}
