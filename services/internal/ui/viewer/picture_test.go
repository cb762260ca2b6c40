package viewer_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
)

const mainBoard = ".grids > .grid canvas"

func openScripted(t *testing.T, kind game.Kind, rounds float64) *browser.Tab {
	return openToy(t, kind, toySpec(kind, rounds, "ana", "ben", "cai"), &pickingSeat{}, &pickingSeat{}, &pickingSeat{})
}

// colorAt is a script for the colour at some shares of the main board's width and height.
func colorAt(across, down float64) string {
	return fmt.Sprintf(
		`((c) => c.getContext("2d").getImageData(%g * c.width, %g * c.height, 1, 1).data.slice(0, 3).join())
		(document.querySelector(%q))`,
		across,
		down,
		mainBoard,
	)
}

func TestEveryPartOfAFrameIsDrawn(t *testing.T) {
	tab := openScripted(t, withFrames(gametest.Harvest{},
		`{"text":"score\n 0","caption":"Ready","grid":{"rows":["#..o","...."],"background":"navy","legend":{
			"#":{"color":"red","label":"Wall"},".":{"color":"#fff"},"o":{"color":"lime","shape":"circle"}},
			"tokens":[{"id":"a","row":1,"color":"blue","label":"Robot"}]}}`,
		`{"caption":"It moves","panels":[{"title":"Sheet","rows":["?"]}],"grid":{
			"changes":[{"column":1,"cell":"#","height":0}],
			"tokens":[{"id":"a","row":1,"column":3,"color":"blue","label":"Robot"}],
			"lines":[{"color":"purple","label":"Plan","points":[{"row":1},{"row":1,"column":1}]}],
			"areas":[{"color":"#00000080","label":"Seen","cells":[{"column":2}]}]}}`,
	), 1)
	expectTexts(t, tab, ".legend li", "Wall", "Robot", "Plan", "Seen")
	expectTexts(t, tab, "#frame-text, #frame-caption", "score\n 0", "Ready")
	tab.Until(colorAt(0.125, 0.75) + ` === "0,0,255"`)
	expect(t, "a round cell", browser.Eval[string](tab, colorAt(0.875, 0.25)), "0,255,0")
	expect(t, "the background", browser.Eval[string](tab, colorAt(0.99, 0.02)), "0,0,128")

	// Half of the way through its time, the token is half of the way there.
	browser.Eval[any](tab, `performance.now = () => 1e9`)
	tab.Press(kb.ArrowRight)
	browser.Eval[any](tab, `performance.now = () => 1e9 + 130`)
	tab.Until(colorAt(0.5, 0.75) + ` === "0,0,255"`)
	browser.Eval[any](tab, `performance.now = () => 2e9`)
	tab.Until(colorAt(0.875, 0.75) + ` === "0,0,255"`)
	expect(t, "the line", browser.Eval[string](tab, colorAt(0.2, 0.75)), "128,0,128")
	expect(t, "the area", browser.Eval[string](tab, colorAt(0.625, 0.25)), "127,127,127")
	expect(t, "a low cell", browser.Eval[string](tab, colorAt(0.3, 0.1)), "184,0,0")
	expectTexts(t, tab, ".panels h2, #frame-caption", "Sheet", "It moves")
	tab.ClickIn(mainBoard, 0.375, 0.25)
	expectTexts(t, tab, "#pointed", "(0, 1) Wall, height 0")
	tab.CheckAccessibility()

	// A state with no frame keeps the picture, and going back undoes a change.
	tab.Press(kb.End)
	expect(t, "the last picture", browser.Eval[string](tab, colorAt(0.875, 0.75)), "0,0,255")
	tab.Press(kb.Home)
	tab.Until(colorAt(0.3, 0.1) + ` === "255,255,255"`)
}

func TestSeekingInALargeMatch(t *testing.T) {
	kind := survey(gametest.Harvest{}, 3000)
	tab := openScripted(t, kind, 1000)
	for _, step := range []int{3000, 1, 1700, 1701, 640, 2600} {
		var want picture.Picture
		for _, frame := range kind.frames[:step+1] {
			want.Apply(frame)
		}
		scrub(tab, step)
		// The pixel in the middle of each cell of each grid.
		shown := browser.Eval[[][]int](tab, `new Promise(requestAnimationFrame).then(() =>
			[...document.querySelectorAll(".board canvas")].map((canvas) => {
				const { width, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
				const middle = (n) => Math.floor((n + 0.5) * width / 100);
				return Array.from({length: 10000}, (_, i) => data[4 * (middle(Math.floor(i / 100)) * width + middle(i % 100))]);
			}))`)
		expect(t, "grids", len(shown), 3)
		const belowTheMarks = 40 * 100
		for g, reds := range shown {
			for i := belowTheMarks; i < len(reds); i++ {
				if cell := want.Grids[g].Cells[i].Character; reds[i] != terrain[cell] {
					t.Fatalf(
						"step %d, grid %d, cell %d: the red is %d, which is not that of %c",
						step,
						g,
						i,
						reds[i],
						cell,
					)
				}
			}
		}
	}
	tab.Click(".panels button")
	expectTexts(t, tab, ".board h2", "First sheet", "The world", "Second sheet")
	tab.Press("++++")
	expect(t, "rows after zooming", len(tab.Texts(".grids > .grid .rows span")), 12)
}

func TestNothingFromAFrameIsMarkupOrStyleOrAnAddress(t *testing.T) {
	const style = "red;background:url(//leak.invalid/x)"
	frame := strings.NewReplacer("MARKUP", string(must(json.Marshal(markup))), "STYLE", `"`+style+`"`).Replace(`{
		"text":MARKUP,"caption":MARKUP,"grid":{"title":MARKUP,"background":STYLE,"rows":[MARKUP],"heights":[MARKUP],
		"legend":{"<":{"color":STYLE,"shape":STYLE,"symbol":MARKUP,"label":MARKUP}},
		"tokens":[{"id":STYLE,"color":STYLE,"shape":"__proto__","symbol":MARKUP,"label":STYLE,"row":"NaN","heading":"Infinity"}],
		"lines":[{"color":STYLE,"width":"-Infinity","points":[{"row":1e300}]}],"areas":[{"color":STYLE}],
		"clicks":[{"move":MARKUP}]}}`)
	tab := openScripted(t, withFrames(gametest.Harvest{}, frame), 1)
	expectTexts(t, tab, ".board h2, #frame-text, #frame-caption, .legend li", markup, markup, markup, markup, style)
	expectTexts(t, tab, "#viewer :is(img, script, style, link, iframe, a)")
	attributes := browser.Eval[string](
		tab,
		`[...viewer.querySelectorAll("*")].flatMap((element) => [...element.attributes])
		.filter(({name}) => name !== "title" && name !== "aria-label").map(({value}) => value).join()`,
	)
	expect(
		t,
		"the game's text is in an attribute",
		strings.Contains(attributes, "leak") || strings.Contains(attributes, "<"),
		false,
	)
	expect(t, "requests", browser.Eval[int](tab, `performance.getEntriesByType("resource").length`), 0)
}

func TestHumanClicksACell(t *testing.T) {
	kind := withFrames(gametest.Harvest{},
		`{"grid":{"rows":["...","..."],"clicks":[{"column":0,"move":9},{"column":2,"move":3}]}}`, `{}`, `{}`,
		`{"grid":{"clicks":[{"row":1,"column":1,"move":2}]}}`)
	tab := playOnPage(t, kind, toySpec(kind, 2, "human", "ben", "cai"), nil, &pickingSeat{}, &pickingSeat{})
	tab.Await("#choices button:enabled")
	tab.CheckAccessibility()
	tab.ClickIn(mainBoard, 0.1, 0.5) // its move is not legal
	tab.ClickIn(mainBoard, 0.9, 0.9)
	awaitStep(tab, 3)
	tab.Await("#choices button:enabled")
	tab.ClickIn(mainBoard, 0.5, 0.2) // it stands for no move
	tab.ClickIn(mainBoard, 0.5, 0.8)
	tab.Await("#viewer[data-state=finished]")
	expectTexts(t, tab, "#moves .move", "3", "1", "1", "2", "1", "1")
}

func TestFramesOfAClosedGameWaitForItsEnd(t *testing.T) {
	kind := withFrames(gametest.Signal{}, `{"text":"the secret"}`)
	tab := playOnPage(t, kind, toySpec(kind, 1, "human"), &pickingSeat{}, nil)
	tab.Await("#choices button:enabled")

	// Frames would come before the question, so all that the server has for now is in hand.
	address := browser.Eval[string](tab, "location.href")
	stream, err := http.Get(address + "events")
	if err != nil {
		t.Fatal(err)
	}
	start := make([]byte, len(":\n\nevent: turn"))
	must(io.ReadFull(stream.Body, start))
	stream.Body.Close()
	expect(t, "the stream's start", string(start), ":\n\nevent: turn")
	expect(t, "the page has it", strings.Contains(tab.Text("html"), "the secret"), false)

	tab.Click("#choices button")
	expect(t, "the frame after the end", tab.Text("#frame-text"), "the secret")
}
