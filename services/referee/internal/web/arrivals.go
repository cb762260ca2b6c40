package web

import (
	"net/http"
	"sync"
	"time"
)

// arrivals are the forms that are being read. Each token has one, which bounds what is
// held in memory. A new one ends the last, so a connection that has died blocks nobody.
type arrivals struct {
	mu      sync.Mutex
	byToken map[string]*http.ResponseController
}

// begin returns what must be called once the form is read.
func (a *arrivals) begin(token string, w http.ResponseWriter) (done func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if last := a.byToken[token]; last != nil {
		_ = last.SetReadDeadline(time.Unix(1, 0)) // its connection may be closed already
	}
	own := http.NewResponseController(w)
	a.byToken[token] = own
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.byToken[token] == own {
			delete(a.byToken, token)
		}
	}
}
