package page_test

import (
	"html/template"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

func TestTextStaysText(t *testing.T) {
	const markup = "<b>ana</b>"
	body, err := page.Render(template.Must(template.New("body").Parse("<p>{{.}}</p>")), "body", markup)
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	err = (page.Page{Title: markup, Body: body, Navigation: []page.Link{{Text: markup, Path: "/"}}}).Write(&file)
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(file.String(), markup) || strings.Count(file.String(), "&lt;b&gt;ana") != 3 {
		t.Errorf("the title, the link and the body are not all escaped:\n%s", &file)
	}
}

func TestPolicy(t *testing.T) {
	answer := httptest.NewRecorder()
	page.Page{Script: "start()"}.Serve(answer, http.StatusOK)
	policy := answer.Header().Get("Content-Security-Policy")
	for _, want := range []string{"default-src 'none'", "script-src 'sha256-", "connect-src 'self'", "frame-ancestors 'none'"} {
		if !strings.Contains(policy, want) || strings.Contains(policy, "unsafe") {
			t.Errorf("a served page has the policy %q, want a strict one with %q", policy, want)
		}
	}

	var file strings.Builder
	if err := (page.Page{}).Write(&file); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(file.String(), "connect-src &#39;none&#39;") {
		t.Error("a saved page may use the network")
	}
}

func TestGuards(t *testing.T) {
	handler := page.LocalOnly(page.Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))
	for _, c := range []struct {
		method, host, header, value string
		want                        int
	}{
		{"GET", "localhost:8080", "Sec-Fetch-Site", "cross-site", http.StatusOK},
		{"GET", "[::1]:8080", "Sec-Fetch-Site", "none", http.StatusOK},
		{"POST", "127.0.0.1:8080", "Sec-Fetch-Site", "same-origin", http.StatusOK},
		{"POST", "127.0.0.1:8080", "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		{"POST", "127.0.0.1:8080", "Sec-Fetch-Site", "same-site", http.StatusForbidden},
		{"POST", "127.0.0.1:8080", "Origin", "http://other.example", http.StatusForbidden},
		{"GET", "other.example:8080", "Sec-Fetch-Site", "same-origin", http.StatusMisdirectedRequest},
		{"GET", "localhost.other.example", "Sec-Fetch-Site", "same-origin", http.StatusMisdirectedRequest},
	} {
		request, answer := httptest.NewRequest(c.method, "/", nil), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set(c.header, c.value)
		if handler.ServeHTTP(answer, request); answer.Code != c.want {
			t.Errorf("%+v: got status %d", c, answer.Code)
		}
	}
}
