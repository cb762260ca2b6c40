package browser

import (
	"encoding/json"
	"fmt"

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
	tab.do("choose "+path, chromedp.SetUploadFiles(selector, []string{path}))
	tab.Until(fmt.Sprintf("document.querySelector(%q).files.length", selector))
}
