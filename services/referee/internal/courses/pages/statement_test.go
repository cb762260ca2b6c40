package pages_test

import (
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

const (
	// Each script here would set the title.
	hostileStatement = `# The task

<script>document.title = "ran"</script>

Some <img src=x onerror="document.title='ran'"> <b id="upload">raw</b> HTML.

<form action="/sign-out" method="post"><button>Sign out</button></form>

[One](javascript:document.title='ran'), [two](JaVa&#83;cript:document.title='ran'),
[three](data:text/html,ran), <javascript:document.title='ran'>,
[four](https://example.org/ "x\" onmouseover=\"document.title='ran'").

![The board](board.svg) [The rules](rules.pdf)
`
	hostileImage = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="document.title='ran'">
<title>A board</title><script>document.title = "ran"</script></svg>`
)

func TestAStatementWithHTMLOrAScriptLinkIsHarmless(t *testing.T) {
	s, c := withLab(t)
	s.publish("lab1", &coursev1.Terms{}, files{
		"assignment.yaml": mapping, "README.md": hostileStatement, "board.svg": hostileImage, "rules.pdf": "%PDF-1.4",
	})
	tab := s.tabOf(c.students[0])
	tab.Open(s.url + lab1)
	contains(t, tab.Text("#statement"), "The task", "One", "two", "three")

	// The page's policy would also stop a script, so this looks at what the statement became.
	expect(t, "elements from raw HTML", len(tab.Texts("#statement :is(script, form, button, b, [id=upload])")), 0)
	expect(t, "handlers", browser.Eval[bool](tab, `[...document.querySelectorAll("#statement *")]
		.some((element) => element.getAttributeNames().some((name) => name.startsWith("on")))`), false)
	expect(t, "the links' schemes", browser.Eval[string](tab, `[...new Set(
		[...document.querySelectorAll("#statement a[href]")].map((link) => link.protocol))].sort().join(" ")`),
		"http: https:")
	expect(t, "the image's width", browser.Eval[int](tab, `document.querySelector("#statement img").naturalWidth`), 40)
	expect(t, "the PDF", string(tab.Download(`#statement a[href$=".pdf"]`)), "%PDF-1.4")
	expect(t, "the title", browser.Eval[string](tab, "document.title"), "Mapping · Palestra")

	tab.Tolerate("sandbox")
	tab.Tolerate("Content Security Policy")
	tab.Open(s.url + lab1 + "/attachments/board.svg")
	expect(t, "the title of the image by itself", browser.Eval[string](tab, "document.title"), "A board")
}
