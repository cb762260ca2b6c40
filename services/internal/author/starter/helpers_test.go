package starter_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// patience bounds a test that hangs. No test that passes comes near it.
const patience = 5 * time.Minute

// tools are the programs that each language needs.
var tools = map[string]string{"python": "python3", "js": "node", "go": "go", "java": "javac", "cpp": "g++"}

// folder is where a user works, with palestra on the PATH.
type folder struct {
	dir string
	env []string
}

// newFolder has a name that trips careless quoting.
func newFolder(t *testing.T) folder {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it runs other languages' programs through a Unix shell")
	}
	dir := filepath.Join(t.TempDir(), "José's agent")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	path := filepath.Dir(built.Palestra(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	return folder{
		dir,
		[]string{
			"PATH=" + path,
			"PALESTRA_CACHE=" + t.TempDir(),
			"GOPROXY=off",
			"GOFLAGS=-buildvcs=false " + os.Getenv("GOFLAGS"),
			"LC_ALL=C.UTF-8",
		},
	}
}

func newStarter(t *testing.T, language, game string) folder {
	t.Helper()
	f := newFolder(t)
	need.Program(t, tools[language])
	f.run(t, "palestra agent init "+language+" "+game+" .")
	return f
}

// withGRPC gives a starter its gRPC library, and returns the command that runs it.
func (f folder) withGRPC(t *testing.T, language string) string {
	t.Helper()
	if language == "js" {
		modules := filepath.Join(built.Root(), "clients", "js", "node_modules")
		if _, err := os.Stat(modules); err != nil {
			need.Skip(t, "run npm ci in clients/js to run this test")
		}
		if err := os.Symlink(modules, filepath.Join(f.dir, "node_modules")); err != nil {
			t.Fatal(err)
		}
		return "node agent.js"
	}
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.Command(python, "-c", "import grpc, google.protobuf").Run() == nil {
			return python + " agent.py"
		}
	}
	need.Skip(t, "install Python's grpcio and protobuf to run this test")
	return ""
}

func (f folder) command(t *testing.T, line string, env ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	cmd.Dir, cmd.WaitDelay = f.dir, time.Second
	cmd.Env = append(append(cmd.Environ(), f.env...), env...)
	return cmd
}

// run returns the two outputs of a command that must succeed.
func (f folder) run(t *testing.T, line string) (stdout, stderr string) {
	t.Helper()
	var log bytes.Buffer
	cmd := f.command(t, line)
	cmd.Stderr = &log
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", line, err, output, &log)
	}
	return string(output), log.String()
}

// fail returns the output of a command that must fail.
func (f folder) fail(t *testing.T, line string, env ...string) string {
	t.Helper()
	output, err := f.command(t, line, env...).CombinedOutput()
	if err == nil {
		t.Fatalf("%s succeeded:\n%s", line, output)
	}
	return string(output)
}

// program is an agent that is running.
type program struct {
	*exec.Cmd
	log bytes.Buffer
}

func (f folder) program(t *testing.T, line string, env ...string) *program {
	p := &program{Cmd: f.command(t, "exec "+line, env...)}
	p.Stderr = &p.log
	return p
}

func (p *program) start(t *testing.T) {
	t.Helper()
	if p.Stdout == nil {
		p.Stdout = &p.log
	}
	must(t, p.Start())
	t.Cleanup(func() {
		_ = p.Process.Kill()
		if log, _ := p.wait(); t.Failed() {
			t.Logf("the agent's log:\n%s", log)
		}
	})
}

func (p *program) wait() (log string, status int) {
	_ = p.Wait()
	return p.log.String(), p.ProcessState.ExitCode()
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o644))
}
