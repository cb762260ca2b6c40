package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

var (
	relativeLink = regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]+))?\)`)
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	headingLine  = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation  = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(pages(t), "README.md") {
		prose := inlineCode.ReplaceAllString(codeBlock.ReplaceAllString(source(t, page), ""), "")
		for _, link := range relativeLink.FindAllStringSubmatch(prose, -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := fs.Stat(os.DirFS(built.Root()), target); err != nil {
				t.Errorf("%s links to %s, which is not there", page, target)
			} else if anchor != "" && !hasAnchor(source(t, target), anchor) {
				t.Errorf("%s links to %s#%s, and there is no such heading", page, target, anchor)
			}
		}
	}
}

func hasAnchor(markdown, anchor string) bool {
	for _, heading := range headingLine.FindAllStringSubmatch(markdown, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return true
		}
	}
	return false
}
