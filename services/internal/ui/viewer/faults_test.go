package viewer_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/game/knights"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

// laidOut waits for the page to answer a change of its size or its step.
const laidOut = `new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))`

// covered returns those of some selectors whose element is not wholly in sight above the controls.
func covered(tab *browser.Tab, selectors string) []string {
	return browser.Eval[[]string](tab, fmt.Sprintf(`%s.then(() => %q.split(", ").filter((selector) => {
		const element = document.querySelector(selector);
		const box = element.getBoundingClientRect();
		const room = (element.closest(".aside") ?? element.closest(".stage")).getBoundingClientRect();
		const controls = document.querySelector(".playback").getBoundingClientRect();
		return box.height === 0 || box.bottom > Math.min(room.bottom, controls.top) + 1 || box.right > room.right + 1;
	}))`, laidOut, selectors))
}

// smallButtons returns the buttons that are too small for a finger. A square of a board is not one.
func smallButtons(tab *browser.Tab) []string {
	return browser.Eval[[]string](tab, `[...document.querySelectorAll("button:not(.square), select")]
		.filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 40).map((e) => e.outerHTML)`)
}

func TestPagesFitALaptopAndAPhone(t *testing.T) {
	need.Long(t)
	large := survey(gametest.Harvest{}, 30)
	for name, c := range map[string]struct {
		tab   *browser.Tab
		parts string
	}{
		"knights": {
			open(t, export(t, play(t, knightstest.Spec(1, seatFor("mcts:iterations=20"), seatFor("random")), nil))),
			".field, #player-2, #move, #note, .graph, #moves, .legend",
		},
		"belkan": {
			open(t, export(t, play(t, belkanSpec("valley30", 1500, "sloppy"), nil, sloppy))),
			"#world, #sheet, .graphs, .cone, #seen-gifts, #action, #note, #deaths, .key",
		},
		"general": {
			openToy(t, large, toySpec(large, 10, "ana", "ben", "cai"), &pickingSeat{}, &pickingSeat{note: "a"}, &pickingSeat{}),
			mainBoard + ", .panels, .legend, #move, #note, .graph, #moves",
		},
	} {
		scrub(c.tab, 2)
		for _, size := range [][2]int64{{1366, 650}, {1280, 800}} {
			c.tab.Resize(size[0], size[1])
			expect(t, fmt.Sprintf("%s at %v, covered", name, size), fmt.Sprint(covered(c.tab, c.parts)), "[]")
		}
		c.tab.CheckAccessibility()

		c.tab.Resize(360, 700)
		browser.Eval[any](c.tab, `document.documentElement.dataset.theme = "dark", `+laidOut)
		expect(t, name+", the width", browser.Eval[int](c.tab, "document.documentElement.scrollWidth"), 360)
		expect(t, name+", small buttons", fmt.Sprint(smallButtons(c.tab)), "[]")
		notes := `[...document.querySelectorAll("#note, #moves td:last-child")].every((e) => e.offsetWidth > 0)`
		expect(t, name+", notes are shown", browser.Eval[bool](c.tab, notes), true)
		c.tab.CheckAccessibility()
	}
}

func TestAFailureDoesNotMoveTheBoard(t *testing.T) {
	kind := survey(gametest.Harvest{}, 6)
	record := must(table{kind: kind, seats: []referee.Seat{&pickingSeat{crashTurn: 2}, &pickingSeat{}, &pickingSeat{}}}.
		Play(t.Context(), toySpec(kind, 2, "ana", "ben", "cai"), nil))
	record.Result.Seats[0].Log = strings.Repeat("a line of its log\n", 40)
	tab := open(t, exportOf(t, game.Catalog{kind}, record))
	place := fmt.Sprintf(
		`%s.then(() => JSON.stringify(document.querySelector(%q).getBoundingClientRect()))`,
		laidOut,
		mainBoard,
	)
	tab.Await(".failure .log")
	atFailure := browser.Eval[string](tab, place)
	tab.Press(kb.Home)
	expect(t, "the board's place", browser.Eval[string](tab, place), atFailure)
}

func TestPrecipicesShowInTheDarkTheme(t *testing.T) {
	tab := open(t, export(t, play(t, belkanSpec("valley30", 1, "random"), nil)))
	browser.Eval[any](tab, `document.documentElement.dataset.theme = "dark"`)
	// A precipice is nearly black, so it needs something light beside it: a blank cell, or the map's frame.
	darkest := browser.Eval[int](tab, `{
		const { backgroundColor, outlineColor } = getComputedStyle(sheet);
		Math.min(...[backgroundColor, outlineColor].flatMap((color) => color.match(/\d+/g).map(Number)));
	}`)
	if darkest < 120 {
		t.Errorf("a colour beside the precipices has a channel of only %d", darkest)
	}
}

func TestShortcutsOutlastTheStepBoxAndTheSpeedMenu(t *testing.T) {
	tab := open(t, export(t, play(t, knightstest.Spec(1, seatFor("greedy"), seatFor("random")), nil)))
	browser.Eval[any](tab, `step.focus(), step.select()`)
	tab.Press("7" + kb.Enter + kb.ArrowRight)
	expect(t, "after the step box", shownStep(tab), 8)

	browser.Eval[any](tab, `document.querySelector("select").focus()`)
	tab.Press(kb.ArrowDown + kb.ArrowRight + kb.ArrowRight)
	expect(t, "after the speed menu", shownStep(tab), 10)
	expect(t, "the speed", browser.Eval[string](tab, `document.querySelector("select").value`), "4")
}

func TestATruncatedExportSaysSo(t *testing.T) {
	url := export(t, play(t, knightstest.Spec(1, seatFor("greedy"), seatFor("random")), nil))
	path := strings.TrimPrefix(url, "file://")
	whole := string(must(os.ReadFile(path)))
	tab := chromium.Tab(t)
	for _, length := range []int{strings.Index(whole, "</template>") - 50, len(whole) - 2000} {
		must(0, os.WriteFile(path, []byte(whole[:length]), 0o600))
		tab.Open(url)
		if text := tab.Text("#viewer"); !strings.Contains(text, "the file is incomplete") {
			t.Errorf("cut to %d bytes, the page says %q", length, text)
		}
	}
}

func TestTwoHumansDragKnightsAndOneResigns(t *testing.T) {
	spec := knightstest.Spec(1, seatFor("human"), seatFor("human"))
	tab := playOnPage(t, knights.Kind{}, spec, nil, nil)
	tab.Await(`#prompt[data-ply="0"]`)
	expect(t, "the prompt", tab.Text("#prompt span"), "Your move, player 2 (yellow): pick a knight.")

	// The first request is lost, and the move can be made again.
	browser.Eval[any](
		tab,
		`{ const real = fetch; fetch = () => (fetch = real, Promise.reject(new Error("lost"))); true }`,
	)
	tab.Drag(`.square[data-square="49"]`, `.square[data-square="34"]`)
	tab.Await("#problem")
	tab.Drag(`.square[data-square="49"]`, `.square[data-square="34"]`)
	tab.Await(`#prompt[data-ply="1"]`)
	tab.Until("problem.hidden")
	expectTexts(t, tab, "#moves td:nth-child(3)", "(1, 6) → (2, 4)")
	expect(t, "the prompt", tab.Text("#prompt span"), "Your move, player 1 (blue): pick a knight.")

	browser.Eval[any](tab, "window.confirm = () => true, true")
	tab.Click("#resign")
	expect(t, "the notice", tab.Text(".failure"), "human (player 1) resigned.")
}
