package cli

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/palestra/internal/playcmd"
)

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	playable, err := playcmd.GamesFor(t.Context(), builtin.Catalog(), nil)
	if err != nil {
		t.Fatal(err)
	}
	leaves := newParser(new(globalFlags), allCommands(), builtin.Catalog(), playable).Model.Leaves(true)
	if len(leaves) < 50 {
		t.Fatalf("only %d commands were found", len(leaves))
	}
	for _, command := range leaves {
		if !strings.Contains(command.Detail, "Example") {
			t.Errorf("%s has no example", command.Path())
		}
	}
}
