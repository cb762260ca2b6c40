package page

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// Guard refuses a request from another site unless its method is GET, HEAD or OPTIONS. It
// also keeps answers out of caches and frames, and it keeps a page's address, which may
// hold a secret, from being sent to other sites.
func Guard(next http.Handler) http.Handler {
	guarded := http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'") // Page.Serve sets its own
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		guarded.ServeHTTP(w, r)
	})
}

// LocalOnly refuses requests that name any host but this machine. Without it, a
// site could point its own name at 127.0.0.1 and read pages that are served there.
func LocalOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			const advice = "This page is only for this machine: open it at localhost or 127.0.0.1."
			http.Error(w, advice, http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}
