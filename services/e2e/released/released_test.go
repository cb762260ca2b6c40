package released_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

var record = flag.String("record", "", "test this released palestra, and save what it prints where that is missing")

// release is a released commit. Its folder in testdata has the same name.
type release string

func (r release) path(parts ...string) string {
	return filepath.Join("testdata", string(r), filepath.Join(parts...))
}

// expected returns what the release printed. While recording, that is got if none is saved.
func (r release) expected(name, got string) (string, error) {
	path := r.path("printed", name)
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && *record != "" {
		return got, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(got), 0o644))
	}
	return string(saved), err
}

// missingLines returns the lines of the release's list that are not among the current ones.
func (r release) missingLines(name string, current []string) ([]string, error) {
	saved, err := r.expected(name, strings.Join(current, "\n")+"\n")
	lines := strings.Split(strings.TrimSpace(saved), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(current, line) }), err
}

// forEachRelease runs a test for each commit in .ci/released, with the program to test.
func forEachRelease(t *testing.T, test func(t *testing.T, r release, program string)) {
	if testing.Short() {
		t.Skip("it runs the program in other processes")
	}
	list, err := os.ReadFile(filepath.Join(built.Root(), ".ci", "released"))
	commits := regexp.MustCompile(`(?m)^[0-9a-f]{7,40}`).FindAllString(string(list), -1)
	if len(commits) == 0 {
		t.Fatalf("no release is listed: %v", err)
	}
	program := *record
	if program == "" {
		program = built.Palestra(t)
	}
	for _, commit := range commits {
		t.Run(commit, func(t *testing.T) { test(t, release(commit), program) })
	}
}

// TestScripts runs each of a release's scripts in a fresh copy of its files.
func TestScripts(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release, program string) {
		need.Program(t, "python3")
		testscript.Run(t, testscript.Params{
			Dir: r.path("scripts"),
			Setup: func(env *testscript.Env) error {
				env.Setenv("PATH", filepath.Dir(program)+string(os.PathListSeparator)+env.Getenv("PATH"))
				env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
				env.Values[sessionKey{}] = session{t: env.T().(testing.TB), program: program, env: env.Vars}
				return os.CopyFS(env.WorkDir, os.DirFS(r.path("files")))
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"same":   r.same,
				"fields": r.fields,
				"serve":  serve,
				"secret": secret,
				"await":  await,
			},
		})
	})
}

// same is the script command "same NAME [FILE]". It compares the values in the file, or
// else in the last output, with those in printed/NAME.
func (r release) same(ts *testscript.TestScript, _ bool, args []string) {
	name, source := args[0], "stdout"
	if len(args) > 1 {
		source = args[1]
	}
	gotText := ts.ReadFile(source)
	got, err := parse(name, gotText)
	ts.Check(err)
	wantText, err := r.expected(name, gotText)
	ts.Check(err)
	want, err := parse(name, wantText)
	ts.Check(err)
	if changes := changedValues(want, got); len(changes) > 0 {
		ts.Fatalf("this differs from what %s printed:\n%s", r, strings.Join(changes, "\n"))
	}
}

// fields is the script command "fields NAME". It checks that the last output has each of
// the JSON fields that printed/fields/NAME.txt lists.
func (r release) fields(ts *testscript.TestScript, _ bool, args []string) {
	got, err := parse(args[0], ts.ReadFile("stdout"))
	ts.Check(err)
	missing, err := r.missingLines(filepath.Join("fields", args[0]+".txt"), got.fields())
	ts.Check(err)
	if len(missing) > 0 {
		ts.Fatalf("these fields of %s are gone:\n%s", r, strings.Join(missing, "\n"))
	}
}

// session is what a script needs to start a server.
type session struct {
	t       testing.TB
	program string
	env     []string
}

type sessionKey struct{}

// serve is the script command "serve FLAGS…". It starts a server, and sets $SERVER.
func serve(ts *testscript.TestScript, _ bool, flags []string) {
	s := ts.Value(sessionKey{}).(session)
	command := exec.Command(s.program, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	command.Dir = ts.MkAbs(".")
	command.Env = s.env
	server := built.Start(s.t, command)
	ts.Defer(server.Kill)
	ts.Setenv("SERVER", server.Await(`the referee at (127\.0\.0\.1:\d+)`))
}

// secret is the script command "secret VARIABLE FILE". It sets the variable to the token in the file.
func secret(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], regexp.MustCompile(`pal_[\w-]+`).FindString(ts.ReadFile(args[1])))
}

// await is the script command "await PATTERN PROGRAM ARGUMENTS…". It runs the program again and
// again, until its output matches the pattern.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	deadline := time.Now().Add(time.Minute)
	for time.Now().Before(deadline) {
		ts.Check(ts.Exec(args[1], args[2:]...))
		if pattern.MatchString(ts.ReadFile("stdout")) {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	ts.Fatalf("the output never matched %s", pattern)
}
