package browser

import (
	"os"
	"path/filepath"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// seriousFaults runs axe-core, and returns a line for each fault that is serious or critical.
const seriousFaults = `axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
	.filter(({impact}) => impact === "serious" || impact === "critical")
	.map(({id, nodes}) => location.pathname + ": " + id + ": " + nodes[0].html + "\n" + nodes[0].failureSummary))`

// CheckAccessibility fails the test if axe-core finds a serious fault in the page as it is now.
func (tab *Tab) CheckAccessibility() {
	tab.t.Helper()
	if !Eval[bool](tab, `"axe" in window`) {
		source, err := os.ReadFile(filepath.Join(built.Root(), ".tools/lib/node_modules/axe-core/axe.min.js"))
		if err != nil {
			need.Skip(tab.t, "run .ci/install, which installs axe-core, to run this test")
		}
		Eval[bool](tab, string(source)+"\n; true")
	}
	for _, fault := range Eval[[]string](tab, seriousFaults) {
		tab.t.Errorf("axe-core finds a fault in %s", fault)
	}
}
