package browser

import "context"

// driver is one page of some browser. A Tab does all that both browsers can do through it.
type driver interface {
	// open goes to an address, and waits for its page to load.
	open(ctx context.Context, url string) error
	resize(ctx context.Context, width, height int64) error
	// evaluate returns the value of a script, or of the promise that it makes, as JSON.
	evaluate(ctx context.Context, script string) ([]byte, error)
	// click clicks a point of the window.
	click(ctx context.Context, x, y float64) error
	// choose picks a file or a folder in a file input.
	choose(ctx context.Context, selector, path string) error
}
