package manual

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func TestEveryBuiltInGameGoesOnFromAPosition(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	for _, kind := range builtin.Catalog() {
		info := kind.Info()
		agents := func(name string) string { return strings.Repeat(" "+name, info.Entrants()) }
		r.run("palestra play " + info.Name + " --in-process --record old.binpb" + agents("random"))
		r.run("palestra play --from old.binpb --at 3 --in-process --record new.binpb" + agents(info.SampleAgents[1]))
		expect(t, r.run("palestra replay verify new.binpb"), "replays to its result")
	}
}
