package offline_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

const (
	secret = "secret: CANARY-SECRET-0123456789abcdef0123456789\n"
	// A whole row of the border is worth 5% of a map of this size.
	shortBelkan = "name: P2\ngame: belkan\nsteps: 5\nlate: {per_day: 10}\ncases:\n- {name: Open, points: 40, maps: [{size: 20}], linear: {full: 15}}\n"
	hiddenCase  = secret + "cases:\n- {name: CANARY-CASE, points: 60, maps: [{size: 20}], linear: {full: 15}}\n"
)

// workspace is a teacher's folder, in which the real program is run.
type workspace struct {
	testing.TB
	dir string
}

func newWorkspace(t testing.TB, files map[string]string) workspace {
	if testing.Short() {
		t.Skip("this runs the program and its agents in other processes")
	}
	need.Program(t, "python3")
	d := workspace{t, t.TempDir()}
	for name, text := range files {
		d.write(name, text)
	}
	return d
}

func (d workspace) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d workspace) path(name string) string { return filepath.Join(d.dir, name) }

func (d workspace) write(name, text string) {
	d.Helper()
	d.must(errors.Join(os.MkdirAll(filepath.Dir(d.path(name)), 0o755), os.WriteFile(d.path(name), []byte(text), 0o644)))
}

func (d workspace) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(data)
}

func (d workspace) command(program string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "PALESTRA_CACHE="+d.path(".cache"))
	return cmd
}

// palestra returns all that a call printed, which must succeed.
func (d workspace) palestra(line string) string {
	d.Helper()
	output, err := d.command(built.Palestra(d), strings.Fields(line)...).CombinedOutput()
	if err != nil {
		d.Fatalf("palestra %s: %v\n%s", line, err, output)
	}
	return string(output)
}

func (d workspace) expect(text string, wanted ...string) {
	d.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			d.Errorf("%q is not in:\n%.6000s", want, text)
		}
	}
}

type mark struct {
	Student, Status, Note string
	Score                 *float64
}

func (m mark) String() string {
	if m.Score == nil {
		return m.Status + " none"
	}
	return m.Status + " " + strconv.FormatFloat(*m.Score, 'f', -1, 64)
}

func (d workspace) marks(out string) map[string]mark {
	d.Helper()
	var rows []mark
	d.must(json.Unmarshal([]byte(d.read(out+"/grades.json")), &rows))
	marks := map[string]mark{}
	for _, row := range rows {
		marks[row.Student] = row
	}
	return marks
}

func fixture(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// python returns an agent that draws some rows of the border, and runs some lines before each step.
func python(t testing.TB, rows int, lines ...string) string {
	return strings.NewReplacer(
		"ROWS = 1", "ROWS = "+strconv.Itoa(rows),
		`each step."""`, `each step."""`+"\n    "+strings.Join(lines, "\n    "),
	).Replace(fixture(t, "agent.py"))
}

func zipped(t testing.TB, files map[string]string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = file.Write([]byte(files[name]))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func (d workspace) unzip(name, into string) {
	d.Helper()
	archive, err := zip.OpenReader(d.path(name))
	d.must(err)
	defer archive.Close()
	d.must(os.CopyFS(d.path(into), archive))
}
