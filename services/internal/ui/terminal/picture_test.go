package terminal_test

import (
	"strings"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

func TestOnlyAGameWithAPainterOrFramesHasAPicture(t *testing.T) {
	wanted := map[string]string{"knights": " 109 ", "belkan": "the agent's sheet"}
	for _, kind := range append(builtin.Catalog(), gametest.Catalog()...) {
		scenario, err := game.DefaultScenario(kind)
		if err != nil {
			t.Fatal(err)
		}
		spec := game.Series{Kind: kind, Scenario: scenario, Seed: 1, UsualStart: true}.SetUp(0)
		record := &referee.Record{Header: &matchv1.Header{Spec: spec}}
		match, err := kind.Start(t.Context(), spec)
		if err != nil {
			t.Fatal(err)
		}
		if stateful, ok := match.(referee.StateGame); ok {
			record.Header.State = stateful.State()
			wanted[kind.Info().Name] = stateful.State().GetFrame().GetCaption()
		}
		match.Close()
		picture, err := terminal.Picture(t.Context(), kind, record, terminal.Style{})
		want := wanted[kind.Info().Name]
		if err != nil || !strings.Contains(picture, want) || (picture == "") != (want == "") {
			t.Errorf("%s: got %q and %v, want a picture with %q", kind.Info().Name, picture, err, want)
		}
	}
}
