package statement_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/palestra-arena/palestra/services/internal/grading/statement"
)

func render(t *testing.T, markdown string) string {
	t.Helper()
	page, err := statement.HTML(markdown, map[string]string{"img/a b.png": "/files/1", "rules.pdf": "/files/2"})
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(page))
}

func TestLinksLeadOnlyToTheWebAndToAttachments(t *testing.T) {
	for markdown, want := range map[string]string{
		"# The task":                      `<h2 id="task-the-task">The task</h2>`,
		"[up](#the-task)":                 `<p><a href="#task-the-task">up</a></p>`,
		"![board](./img/a%20b.png)":       `<p><img src="/files/1" alt="board"></p>`,
		"[rules](rules.pdf#page=2)":       `<p><a href="/files/2">rules</a></p>`,
		"![rules](rules.pdf)":             `<p><a href="/files/2">rules</a></p>`,
		"![far](https://example.edu/a)":   `<p><a href="https://example.edu/a">far</a></p>`,
		"[the *answers*](hidden.yaml)":    `<p>the <em>answers</em></p>`,
		"[out](/sign-out) [up](../a.pdf)": `<p>out up</p>`,
	} {
		if got := render(t, markdown); got != want {
			t.Errorf("%s gives %s, want %s", markdown, got, want)
		}
	}
}

func TestRead(t *testing.T) {
	outline := statement.Read(
		"![a](a.png) [b][b] [again](./a.png) [web](https://example.edu/c.pdf)\n\n[b]: b.pdf\n\n<!-- note -->",
	)
	if !slices.Equal(outline.Files, []string{"a.png", "b.pdf"}) || outline.HasHTML {
		t.Errorf("got %+v", outline)
	}
	if !statement.Read(`A board: <img src="a.png">`).HasHTML {
		t.Error("raw HTML was not noticed")
	}
}

func FuzzAStatementIsHarmless(f *testing.F) {
	for _, seed := range []string{
		"<script>alert(1)</script>", "a <img src=x onerror=alert(1)> b", "[a](javascript:alert(1))",
		"[a](JaVaScRiPt:alert(1))", "[a](&#106;avascript:alert(1))", "[a](javascript&colon;alert(1))",
		"[a](<java\tscript:alert(1)>)", "<javascript:alert(1)>", "![a](javascript:alert(1))", "![](data:text/html,<b>)",
		"[a][b]\n\n[b]: vbscript:x", `[a](https://example.edu "x\" onclick=\"y")`, "# a {onclick=b}", "[a](//example.edu)",
		"```\"><script>\nx\n```", "| a |\n|:-:|\n| <form> |", "[![a](x:y)](rules.pdf)", "www.example.edu a@example.edu",
	} {
		f.Add(seed)
	}
	tags := regexp.MustCompile(
		`^(p|h[2-6]|a|img|em|strong|del|code|pre|ul|ol|li|blockquote|hr|br|table|t(head|body|[rhd]))$`,
	)
	attributes := regexp.MustCompile(
		`^((href|src)=((?i:https?|mailto):|/files/|#task-)|id=task-|class=language-|(alt|title|align|start)=)`,
	)
	f.Fuzz(func(t *testing.T, markdown string) {
		page := render(t, markdown)
		for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			if token.Type != html.StartTagToken && token.Type != html.SelfClosingTagToken {
				continue
			}
			harmless := tags.MatchString(token.Data)
			for _, attribute := range token.Attr {
				harmless = harmless && attributes.MatchString(attribute.Key+"="+attribute.Val)
			}
			if !harmless {
				t.Errorf("%q gives %s", markdown, page)
			}
		}
	})
}
