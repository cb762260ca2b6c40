// Package browser lets tests use pages in headless Chromium or Firefox, as a person would. A
// test fails if its page writes an error to the console.
package browser

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// Browser is one Chromium for all of a package's tests. It starts when a test first
// needs it, and TestMain closes it.
type Browser struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// Close ends the browser, if it was started.
func (b *Browser) Close() {
	if b.stop != nil {
		b.stop()
	}
}

// Tab returns a blank tab with cookies of its own. It skips the test under -short.
func (b *Browser) Tab(t testing.TB) *Tab {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser takes too long for -short")
	}
	program := find(t)
	b.once.Do(func() { b.start(program) })
	if b.err != nil {
		t.Fatalf("start %s: %v", program, b.err)
	}
	return newChromiumTab(b.ctx, t)
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("PALESTRA_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	need.Skip(t, "install chromium, or name it in PALESTRA_CHROMIUM, to run this test")
	return ""
}

func (b *Browser) start(program string) {
	allocator, release := chromedp.NewExecAllocator(
		context.Background(),
		slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
			chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(timeout),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it refuses to run as root otherwise
			// Keep it off the network.
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		})...)
	ctx, cancel := chromedp.NewContext(allocator)
	b.ctx = ctx
	b.stop = func() {
		cancel()
		release()
	}
	b.err = chromedp.Do(ctx)
}
