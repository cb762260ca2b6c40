package browser

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// fillScript returns an expression that gives a control a value, and tells the page of it.
func fillScript(selector, value string) string {
	arguments, _ := json.Marshal([]string{selector, value}) // Strings always encode.
	return fmt.Sprintf(`(([selector, value]) => {
		const control = document.querySelector(selector);
		control.value = value;
		return control.dispatchEvent(new Event("input", {bubbles: true}));
	})(%s)`, arguments)
}

// Fill sets the value of the first control that a selector finds, once there is one.
func (tab *Tab) Fill(selector, value string) {
	tab.t.Helper()
	tab.Await(selector)
	Eval[bool](tab, fillScript(selector, value))
}

// Choose picks a file or a folder in a file input.
func (tab *Tab) Choose(selector, path string) {
	tab.t.Helper()
	tab.Await(selector)
	tab.try("choose "+path, func(ctx context.Context) error { return tab.driver.choose(ctx, selector, path) })
}

// Drop drops a file or a folder on an element that is in the window, in Chromium.
func (tab *Tab) Drop(selector, path string) {
	tab.t.Helper()
	x, y := tab.place(selector, 0.5, 0.5)
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: copyOperation}
	for _, event := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		tab.do("drop "+path, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
			parameters := input.DispatchDragEventParams{Type: event, X: x, Y: y, Data: data}
			_, err := cdp.Call(ctx, target, input.DispatchDragEvent, parameters)
			return err
		}))
	}
}

// Download returns the file that a link leads to.
func (tab *Tab) Download(selector string) []byte {
	tab.t.Helper()
	tab.Await(selector)
	return Eval[[]byte](tab, fmt.Sprintf(`fetch(document.querySelector(%q).href).then(async (answer) => {
		if (!answer.ok) throw new Error("the status is " + answer.status);
		return (await answer.bytes()).toBase64();
	})`, selector))
}
