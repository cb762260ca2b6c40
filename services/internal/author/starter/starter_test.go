package starter_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func write(t *testing.T, language, game, dir string) error {
	t.Helper()
	files, err := starter.New(builtin.Catalog(), language, game)
	if err != nil {
		t.Fatal(err)
	}
	return files.Write(dir)
}

func TestUnknownNamesListTheChoices(t *testing.T) {
	for _, c := range []struct{ language, game, want string }{
		{"rust", "knights", "python, js, go, java, cpp"},
		{"python", "chess", "knights"},
		{"python", "../starters/knights", "knights"},
	} {
		_, err := starter.New(builtin.Catalog(), c.language, c.game)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %s: got %v, want the choices %s", c.language, c.game, err, c.want)
		}
	}
}

func TestNothingIsReplaced(t *testing.T) {
	for name, refused := range map[string]bool{"agent.py": true, "palestra": true, "README.md": false, ".gitignore": false, "notes.txt": false} {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, name), "mine")
		err := write(t, "python", "knights", dir)

		if got := readFile(t, filepath.Join(dir, name)); got != "mine" {
			t.Errorf("%s was replaced", name)
		}
		entries, _ := os.ReadDir(dir)
		if refused && (!errors.Is(err, starter.ErrInTheWay) || len(entries) != 1) {
			t.Errorf("beside %s: got %v and %d entries, want a refusal and nothing written", name, err, len(entries))
		}
		if _, missing := os.Stat(filepath.Join(dir, "agent.py")); !refused && (err != nil || missing != nil) {
			t.Errorf("beside %s: %v, %v", name, err, missing)
		}
	}
}

func TestAFileIsNoFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.py")
	writeFile(t, path, "mine")
	if err := write(t, "python", "knights", path); !errors.Is(err, starter.ErrInTheWay) {
		t.Errorf("got %v, want a refusal", err)
	}
}
