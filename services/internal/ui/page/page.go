// Package page is what all of Palestra's web pages share: the layout, the
// stylesheet, a strict content security policy, and guards for HTTP handlers.
//
// A page holds its own styles and scripts, so the same one can be served or saved
// as a file. The policy allows only those, by their hashes: a body can have no
// style attribute and no script. See page.css for the classes that it can use.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"net/http"
	"strings"
)

var (
	//go:embed page.html
	layoutText string
	layout     = template.Must(template.New("page").Parse(layoutText))

	//go:embed page.css
	sharedStyle string
	//go:embed page.js
	sharedScript string
)

// Page is one HTML document.
type Page struct {
	// Title names the page in the browser's tab.
	Title string
	// Body is the main part, as Render makes it.
	Body template.HTML
	// Navigation is the links in the top bar, and Account the bar's far end.
	Navigation []Link
	Account    template.HTML
	// Style and Script are the page's own, beside the shared ones. They must be
	// part of the program, and never come from a user.
	Style, Script string
}

// Link is an entry in the top bar.
type Link struct {
	Text, Path string
	Current    bool
}

// Write writes the page as a file that needs nothing else, and can reach nothing.
func (p Page) Write(w io.Writer) error { return p.write(w, p.policy("'none'")) }

// Serve answers a request with the page, which may then talk to its own origin.
func (p Page) Serve(w http.ResponseWriter, status int) {
	policy := p.policy("'self'")
	var document bytes.Buffer
	if err := p.write(&document, policy); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
	w.WriteHeader(status)
	_, _ = document.WriteTo(w) // the visitor may have left
}

func (p Page) write(w io.Writer, policy string) error {
	return layout.Execute(w, struct {
		Page
		Policy     string
		Stylesheet template.CSS
		Shared     template.JS
		Own        template.JS
	}{
		Page:       p,
		Policy:     policy,
		Stylesheet: template.CSS(p.stylesheet()),
		Shared:     template.JS(asParsed(sharedScript)),
		Own:        template.JS(asParsed(p.Script)),
	})
}

func (p Page) stylesheet() string { return asParsed(sharedStyle + p.Style) }

// policy returns the content security policy. Requests, images and forms may go only to source.
func (p Page) policy(source string) string {
	return strings.Join([]string{
		"default-src 'none'",
		"script-src " + hash(asParsed(sharedScript)) + " " + hash(asParsed(p.Script)),
		"style-src " + hash(p.stylesheet()),
		strings.TrimSuffix("img-src data: "+source, " 'none'"),
		"connect-src " + source,
		"form-action " + source,
		"base-uri 'none'",
	}, "; ")
}

// asParsed returns text with the line ends that a browser gives it before hashing.
func asParsed(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Render executes one of a set of templates, for a page's body.
func Render(templates *template.Template, name string, data any) (template.HTML, error) {
	var body strings.Builder
	if err := templates.ExecuteTemplate(&body, name, data); err != nil {
		return "", err
	}
	return template.HTML(body.String()), nil
}
