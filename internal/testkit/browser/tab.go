package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// timeout is how long anything may take, on however busy a machine.
const timeout = 90 * time.Second

// Tab is one page. Each of its methods ends the test if it fails.
type Tab struct {
	t         testing.TB
	ctx       context.Context
	tolerated []string
}

func newTab(browser context.Context, t testing.TB) *Tab {
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	tab := &Tab{t: t, ctx: ctx}
	messages := chromedp.Console(ctx)
	t.Cleanup(func() {
		defer cancel()
		const last = "the test is over"
		Eval[any](tab, fmt.Sprintf("console.log(%q), true", last))
		for message, err := range messages {
			if err != nil || message.Text == last {
				return
			}
			tolerated := slices.ContainsFunc(
				tab.tolerated,
				func(part string) bool { return strings.Contains(message.Text, part) },
			)
			if (message.Type == "error" || message.IsException()) && !tolerated {
				t.Errorf("the console has an error: %s", message)
			}
		}
	})
	tab.Resize(1366, 860)
	return tab
}

func (tab *Tab) do(what string, actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
}

// Tolerate lets the console have errors that contain some text.
func (tab *Tab) Tolerate(text string) { tab.tolerated = append(tab.tolerated, text) }

// Open goes to an address, and waits for its page to load.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.do("open "+url, chromedp.Navigate(url))
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.do("resize", chromedp.EmulateViewport(width, height))
}

// Click clicks the first element that a selector finds, once there is one.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Await(selector)
	at := Eval[[2]float64](tab, fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector))
	tab.do("click "+selector, chromedp.MouseClickXY(at[0], at[1]))
}

// Press types keys. Package chromedp/kb has those with names.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	tab.do("press "+keys, chromedp.KeyEvent(keys))
}

// Text returns the text of the first element that a selector finds, once there is one.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	tab.Await(selector)
	return Eval[string](tab, fmt.Sprintf("document.querySelector(%q).textContent.trim()", selector))
}

// Texts returns the text of every element that a selector finds now.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](
		tab,
		fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent.trim())", selector),
	)
}

// Await waits until a selector finds an element that is shown.
func (tab *Tab) Await(selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
}

// Until waits until an expression is true, on this page or one that follows it.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	for {
		holds, err := chromedp.Run(
			ctx,
			chromedp.Evaluate[bool]("document.readyState === 'complete' && Boolean("+expression+")"),
		)
		if holds {
			return
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			tab.t.Fatalf("%s never came true (%v). The page says:\n%s",
				expression, err, Eval[string](tab, "document.body.innerText.slice(0, 2000)"))
		}
	}
}

// Eval returns the value of an expression, or of the promise that it makes.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		tab.t.Fatalf("%s: %v", expression, err)
	}
	return value
}
