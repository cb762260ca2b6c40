package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	// fileComment is the first line of a block that belongs in a file.
	fileComment = regexp.MustCompile(`^# (\S+\.\w+)\n`)
)

// reader works through a page in a folder of its own, with palestra on the PATH.
type reader struct {
	t      *testing.T
	folder string
	env    []string
	files  map[string]string // the text that the page has given for each file so far
}

// newReader returns a reader whose PATH begins with some folders.
func newReader(t *testing.T, folders ...string) *reader {
	t.Helper()
	if testing.Short() {
		t.Skip("the examples run the program in other processes")
	}
	need.Program(t, "python3")
	folders = append(folders, filepath.Dir(built.Palestra(t)), os.Getenv("PATH"))
	path := "PATH=" + strings.Join(folders, string(os.PathListSeparator))
	return &reader{t: t, folder: t.TempDir(), env: append(os.Environ(), path), files: map[string]string{}}
}

// follow takes the code blocks of some Markdown in order. It adds each block that names a file to
// that file, and runs each line of the shell blocks. It returns all that the commands printed.
func (r *reader) follow(markdown string) string {
	r.t.Helper()
	var printed strings.Builder
	for _, block := range codeBlock.FindAllStringSubmatch(markdown, -1) {
		language, code := block[1], block[2]
		if comment := fileComment.FindStringSubmatch(code); comment != nil {
			r.appendTo(comment[1], code)
		} else if language == "sh" {
			for line := range strings.Lines(code) {
				printed.WriteString(r.run(line))
			}
		}
	}
	return printed.String()
}

// run returns what a command prints. The command must succeed.
func (r *reader) run(line string) string {
	r.t.Helper()
	command := exec.Command(need.Program(r.t, "sh"), "-c", line)
	command.Dir = r.folder
	command.Env = r.env
	program := built.Start(r.t, command).Finish(0)
	return program.Out() + program.Log()
}

func (r *reader) appendTo(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.folder, name)
	r.files[name] += text
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(r.files[name]), 0o644); err != nil {
		r.t.Fatal(err)
	}
}

// linkGames puts the example games where they are in a clone.
func (r *reader) linkGames() {
	r.t.Helper()
	if err := os.Symlink(filepath.Join(built.Root(), "games"), filepath.Join(r.folder, "games")); err != nil {
		r.t.Fatal(err)
	}
}

// source returns the text of a file, by its path from the top of the repository.
func source(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(built.Root(), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// section returns the part of a page that is under one of its second-level headings.
func section(t *testing.T, page, heading string) string {
	t.Helper()
	_, rest, found := strings.Cut(source(t, page), "\n## "+heading+"\n")
	if !found {
		t.Fatalf("%s has no section %q", page, heading)
	}
	text, _, _ := strings.Cut(rest, "\n## ")
	return text
}

// expect fails the test unless a text matches each pattern.
func expect(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("nothing matches %s in:\n%s", pattern, text)
		}
	}
}
