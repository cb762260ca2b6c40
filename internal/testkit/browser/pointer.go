package browser

import (
	"fmt"

	"github.com/chromedp/chromedp"
)

// place returns a point of the first element that a selector finds. The arguments across
// and down are shares of its width and height.
func (tab *Tab) place(selector string, across, down float64) (x, y float64) {
	tab.t.Helper()
	tab.Await(selector)
	at := Eval[[2]float64](tab, fmt.Sprintf(`{
		const box = document.querySelector(%q).getBoundingClientRect();
		[box.x + %g * box.width, box.y + %g * box.height];
	}`, selector, across, down))
	return at[0], at[1]
}

// ClickIn clicks a point of an element that is in the window, in Chromium. The arguments across
// and down are shares of its width and height.
func (tab *Tab) ClickIn(selector string, across, down float64) {
	tab.t.Helper()
	tab.do("click in "+selector, chromedp.MouseClickXY(tab.place(selector, across, down)))
}

// Drag drags the mouse from the middle of one element to the middle of another, in Chromium.
// Both must be in the window.
func (tab *Tab) Drag(from, to string) {
	tab.t.Helper()
	fromX, fromY := tab.place(from, 0.5, 0.5)
	toX, toY := tab.place(to, 0.5, 0.5)
	tab.do("drag "+from,
		chromedp.MouseEvent(chromedp.MousePressed, fromX, fromY, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft))
}
