package flags

import (
	"net/http"

	"github.com/palestra-arena/palestra/services/internal/ui/watch"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// Browser has the flags of a command that shows a page on this machine.
type Browser struct {
	Port      uint16 `placeholder:"PORT" help:"The page's port. Default: any free one."`
	NoBrowser bool   `help:"Only print the page's address."`
}

// Serve serves a page, and opens it in the browser.
func (f Browser) Serve(c *console.Console, handler http.Handler) (*watch.Site, error) {
	site, err := watch.Open(handler, f.Port)
	if err != nil {
		return nil, err
	}
	c.Say("The page is at %s", site.URL)
	if !f.NoBrowser {
		if err := watch.Browse(site.URL); err != nil {
			c.Say("Open it yourself, as no browser could be started: %v.", err)
		}
	}
	return site, nil
}
