package browser

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// chromiumPage is the driver of Chromium. Its methods need a context that comes from the tab's own.
type chromiumPage struct{}

func newChromiumTab(browser context.Context, t testing.TB) *Tab {
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	tab := &Tab{t: t, ctx: ctx, driver: chromiumPage{}}
	messages := chromedp.Console(ctx)
	t.Cleanup(func() {
		defer cancel()
		const last = "the test is over"
		Eval[any](tab, fmt.Sprintf("console.log(%q), true", last))
		for message, err := range messages {
			if err != nil || message.Text == last {
				return
			}
			if message.Type == "error" || message.IsException() {
				tab.reportConsoleError(fmt.Sprint(message))
			}
		}
	})
	tab.Resize(windowWidth, windowHeight)
	return tab
}

func (chromiumPage) open(ctx context.Context, url string) error {
	return chromedp.Do(ctx, chromedp.Navigate(url))
}

func (chromiumPage) resize(ctx context.Context, width, height int64) error {
	return chromedp.Do(ctx, chromedp.EmulateViewport(width, height))
}

func (chromiumPage) evaluate(ctx context.Context, script string) ([]byte, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[[]byte](script, chromedp.EvalAwaitPromise))
}

func (chromiumPage) click(ctx context.Context, x, y float64) error {
	return chromedp.Do(ctx, chromedp.MouseClickXY(x, y))
}

func (chromiumPage) choose(ctx context.Context, selector, path string) error {
	return chromedp.Do(ctx, chromedp.SetUploadFiles(selector, []string{path}))
}

// do runs actions that only a tab of Chromium has.
func (tab *Tab) do(what string, actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.try(what, func(ctx context.Context) error { return chromedp.Do(ctx, actions...) })
}

// Press types keys, in Chromium. Package chromedp/kb has those with names.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	tab.do("press "+keys, chromedp.KeyEvent(keys))
}

// Screenshot returns a PNG image of the whole page, in Chromium.
func (tab *Tab) Screenshot() (image []byte) {
	tab.t.Helper()
	const lossless = 100
	tab.try("take a screenshot", func(ctx context.Context) (err error) {
		image, err = chromedp.Run(ctx, chromedp.FullScreenshot(lossless))
		return err
	})
	return image
}
