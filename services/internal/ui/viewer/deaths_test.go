package viewer_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

// lemming only ever walks forward.
var lemming = agent.Definition{
	Name:  "lemming",
	Games: []string{agent.Belkan},
	New: func(agent.Start) (agent.Agent, error) {
		return agent.Func(func(context.Context, *agent.Observation) agent.Action {
			return agent.Action{Belkan: rules.Forward}
		}), nil
	},
}

// islandSpec has a map of earth with water all round it.
func islandSpec(name string) *matchv1.Spec {
	const side = 30
	rows := make([]string, side)
	for i := range rows {
		switch distance := min(i, side-1-i); {
		case distance < 3:
			rows[i] = strings.Repeat("P", side)
		case distance == 3:
			rows[i] = "PPP" + strings.Repeat("A", side-6) + "PPP"
		default:
			rows[i] = "PPPA" + strings.Repeat("T", side-8) + "APPP"
		}
	}
	spec := belkantest.Spec(1, rules.Mapping, "island", rows, seatFor(name))
	spec.GetBelkan().Steps = 100
	return spec
}

const drowned = "walked into water without the bikini"

func TestDeathsAreExplained(t *testing.T) {
	record := play(t, islandSpec("lemming"), nil, lemming)
	seat := record.Result.GetSeats()[0]
	deaths := int(seat.GetMetrics()["deaths"])

	line := terminal.NewLine(belkan.Kind{}, record.Header, record.Result)
	var summary terminal.Summary
	summary.Add(0, line)
	summary.Add(1, line)
	for text, count := range map[string]int{line.String(): deaths, summary.String(): 2 * deaths} {
		if want := fmt.Sprintf(": %d × %s", count, drowned); !strings.Contains(text, want) {
			t.Errorf("the terminal lacks %q:\n%s", want, text)
		}
	}

	seat.Deaths["water"]++
	if err := games.Verify(t.Context(), record); err == nil {
		t.Error("a record with a false tally passes")
	}

	// A record of the first release has no tally. It passes, and its page finds the causes.
	seat.Deaths = nil
	tab := open(t, export(t, record))
	expectTexts(t, tab, "#deaths button", fmt.Sprint(deaths, " ", drowned))
	tab.Click("#deaths button")
	expectTexts(t, tab, "#death", "It dies: "+drowned+".")
	tab.Press(kb.ArrowRight)
	expectTexts(t, tab, "#death", "It has just died: "+drowned+".")
}

func TestAHumanIsToldOfTheirDeath(t *testing.T) {
	tab := playOnPage(t, belkan.Kind{}, islandSpec("human"), nil)
	tab.Await("#walked")
	for step := 1; !browser.Eval[bool](tab, "death.checkVisibility()"); step++ {
		tab.Press(kb.ArrowUp)
		tab.Until(fmt.Sprintf(`walked.textContent === "Step %d of 100"`, step))
	}
	expectTexts(t, tab, "#death", "You died: "+drowned+". You start again somewhere else, with nothing.")
	tab.CheckAccessibility()
	browser.Eval[any](tab, "window.confirm = () => true, true")
	tab.Click("#finish")
	tab.Await("#viewer[data-state=finished]")
}
