//go:build linux && amd64

package handout_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

const (
	// Three rows of the border are 15% of a map of this size.
	visibleCase = `name: P2
game: belkan
steps: 5
late: {per_day: 10}
cases:
- {name: Open, points: 40, maps: [{size: 20}], linear: {full: 15}}
`
	hiddenCase = `secret: CANARY-SECRET-0123456789abcdef0123456789
cases:
- {name: CANARY-CASE, points: 60, maps: [{size: 20}], linear: {full: 15}}
`
)

// agent returns a submission that earns every point, and runs some Python before each step.
func agent(before string) string {
	return `import json, os, socket, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print(json.dumps({"ready": {}}), flush=True)
    elif "observation" in message:
        ` + strings.ReplaceAll(before, "\n", "\n        ") + `
        sheet = [{"row": row, "column": 0, "letters": "P" * 20} for row in range(3)]
        action = {"turn": message["observation"]["turn"], "belkan": {"action": "left", "sheet": sheet}}
        print(json.dumps({"action": action}), flush=True)
`
}

// folder is a teacher's folder, with the assignment p2, in which the real program is run.
type folder struct {
	*testing.T
	root string
}

func newFolder(t *testing.T, settings string) folder {
	if testing.Short() {
		t.Skip("this runs the program and its agents in other processes")
	}
	f := folder{t, t.TempDir()}
	f.write("p2/assignment.yaml", visibleCase+settings)
	f.write("p2/hidden.yaml", hiddenCase)
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.root, name) }

// write writes a file that anyone may read and run.
func (f folder) write(name, text string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o755))
}

func (f folder) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(data)
}

func (f folder) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return err == nil
}

// run fails the test unless a command ends with a status, and prints each of some texts.
func (f folder) run(command *exec.Cmd, status int, texts ...string) {
	f.Helper()
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		f.must(err)
	}
	if got := command.ProcessState.ExitCode(); got != status {
		f.Fatalf("the status is %d, not %d:\n%s", got, status, output)
	}
	for _, text := range texts {
		if !strings.Contains(string(output), text) {
			f.Errorf("%q is not in:\n%s", text, output)
		}
	}
}

func (f folder) export(flags ...string) *exec.Cmd {
	command := exec.Command(built.Palestra(f), append([]string{"assignment", "export", "p2"}, flags...)...)
	command.Dir = f.root
	return command
}
