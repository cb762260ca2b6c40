package manual

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

func pages(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(built.Root()), "docs/*/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return names
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	table := section(t, "README.md", "Documentation")
	for _, page := range pages(t) {
		if !strings.Contains(table, "("+page+")") {
			t.Errorf("add %s to the table in README.md", page)
		}
	}
}

func TestTheReadmesGameOfYourOwn(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.linkGames()
	expect(t, r.follow(section(t, "README.md", "Your own game")), `medium \(player 1\) wins by four in a row`)
}
