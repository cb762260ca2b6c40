package cli

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	leaves := newParser(new(commands), builtin.Catalog()).Model.Leaves(true)
	if len(leaves) < 50 {
		t.Fatalf("only %d commands were found", len(leaves))
	}
	for _, command := range leaves {
		if !strings.Contains(command.Detail, "Example") {
			t.Errorf("%s has no example", command.Path())
		}
	}
}
