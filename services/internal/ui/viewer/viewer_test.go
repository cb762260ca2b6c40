package viewer_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
)

const markup = `</title></template></script><img src=x onerror="document.title='run'"><!--`

// wordy puts markup in its notes, and crashes on its third turn.
var wordy = agent.Definition{
	Name:  "wordy",
	Games: []string{agent.Knights, agent.Belkan},
	New: func(agent.Start) (agent.Agent, error) {
		return agent.Func(func(_ context.Context, obs *agent.Observation) agent.Action {
			if obs.Turn == 3 {
				panic(markup)
			}
			action := agent.Action{Note: markup}
			if obs.Knights != nil {
				action.Knights = obs.Knights.AppendMoves(nil)[0]
			}
			return action
		}), nil
	},
}

func TestFailureIsShownAndMarkupStaysText(t *testing.T) {
	for _, spec := range []*matchv1.Spec{knightstest.Spec(1, seatFor("wordy"), seatFor("random")), belkanSpec("valley30", 100, "wordy")} {
		spec.Seats[0].Name = markup
		if spec.GetBelkan() != nil {
			spec.GetBelkan().MapName = markup
		}
		record := play(t, spec, nil, wordy)
		record.Result.Seats[0].Log = "the log\n" + markup
		tab := open(t, export(t, record))

		expect(t, "the step at which it opens", shownStep(tab), record.Len())
		expect(t, "the log", tab.Text("#failures .log"), "the log\n"+markup)
		if told := tab.Text("#failures p"); !strings.Contains(told, record.Result.GetSeats()[0].GetCause()) {
			t.Errorf("the page does not give the cause: %q", told)
		}
		tab.Press(kb.ArrowLeft)
		tab.Until(`!document.querySelector("#failures .log").checkVisibility()`)
		expect(t, "the note", tab.Text("#note"), markup)
		for _, text := range []string{tab.Text("h1"), browser.Eval[string](tab, "document.title")} {
			if !strings.HasPrefix(text, markup) {
				t.Errorf("the name became %q", text)
			}
		}
		expect(t, "images", len(tab.Texts("img")), 0)

		tab.Resize(360, 700)
		expect(t, "the width on a phone", browser.Eval[int](tab, "document.documentElement.scrollWidth"), 360)
	}
}

func TestPolicyHoldsInAFile(t *testing.T) {
	tab := open(t, export(t, play(t, belkanSpec("valley30", 1, "random"), nil)))
	tab.Tolerate("Content Security Policy")
	blocked := browser.Eval[string](tab, `new Promise((resolve) => {
		addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
		document.body.append(Object.assign(document.createElement("script"), {textContent: "window.ran = true"}));
		if (window.ran) resolve("nothing");
	})`)
	expect(t, "what was blocked", blocked, "script-src-elem")
}

func TestThemeIsKept(t *testing.T) {
	url := export(t, play(t, belkanSpec("valley30", 1, "random"), nil))
	tab := open(t, url)
	const background = "getComputedStyle(document.body).backgroundColor"
	light := browser.Eval[string](tab, background)
	tab.Click("#theme")
	tab.Open(url)
	if browser.Eval[string](tab, background) == light {
		t.Error("the page is still light after a switch and a reload")
	}
}

func TestUntrueRecordIsRefused(t *testing.T) {
	record := play(t, knightstest.Spec(1, seatFor("greedy"), seatFor("random")), nil)
	record.Result.Winner = 3 - record.Result.GetWinner()
	_, differs := errors.AsType[*referee.Difference](viewer.Export(t.Context(), games, io.Discard, record))
	if !differs {
		t.Error("a record with the wrong winner was exported")
	}
}

func TestLongReplayIsSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("a whole match takes too long for -short")
	}
	var file strings.Builder
	must(0, viewer.Export(t.Context(), games, &file, play(t, belkanSpec("realm100", 20000, "astar"), nil)))
	if file.Len() >= 2_000_000 {
		t.Errorf("the page has %d bytes, want under 2 MB", file.Len())
	}
}
