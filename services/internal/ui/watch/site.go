// Package watch shows a replay or a live match to the person at this machine.
package watch

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

// Site is a web server on the loopback interface.
type Site struct {
	// URL has a secret in its path, which keeps out the machine's other users.
	URL    string
	server *http.Server
}

// Open serves a handler on a port, or on any free one if that is 0.
func Open(handler http.Handler, port uint16) (*Site, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("the page cannot be served, so try another --port: %w", err)
	}
	prefix := "/" + rand.Text()
	routes := http.NewServeMux()
	routes.Handle(prefix+"/", http.StripPrefix(prefix, handler))
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "Open the whole address that Palestra printed. It is new at each start.", http.StatusNotFound)
	})
	site := &Site{
		URL:    "http://" + listener.Addr().String() + prefix + "/",
		server: &http.Server{Handler: page.LocalOnly(page.Guard(routes)), ReadHeaderTimeout: 10 * time.Second},
	}
	go site.server.Serve(listener) //nolint:errcheck // it ends when Close is called
	return site, nil
}

// Close stops serving, and drops the pages that are open.
func (s *Site) Close() { s.server.Close() }

// SinglePage returns a handler with one page, at its root.
func SinglePage(p page.Page) *http.ServeMux {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { p.Serve(w, http.StatusOK) })
	return routes
}
