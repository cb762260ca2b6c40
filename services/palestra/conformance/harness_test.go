package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/palestra/internal/cli"
)

// asProgram is the variable that makes this test binary act as the palestra program.
const asProgram = "PALESTRA_CONFORMANCE_PROGRAM"

var chromium browser.Browser

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		// This line is the only difference from the real program.
		os.Exit(cli.Main(append(builtin.Catalog(), gametest.Catalog()...)))
	}
	status := m.Run()
	chromium.Close()
	os.Exit(status)
}

// workspace is a folder in which a test runs the program.
type workspace struct {
	t      *testing.T
	folder string
}

// start runs the program with a command line, which is split at its spaces.
func (w workspace) start(format string, args ...any) *built.Program {
	w.t.Helper()
	self, err := os.Executable()
	if err != nil {
		w.t.Fatal(err)
	}
	cmd := exec.Command(self, strings.Fields(fmt.Sprintf(format, args...))...)
	cmd.Dir = w.folder
	cmd.Env = append(os.Environ(),
		asProgram+"=1",
		"PALESTRA_CACHE="+filepath.Join(w.folder, "cache"),
		"XDG_CONFIG_HOME="+filepath.Join(w.folder, "config"),
		"PALESTRA_TRUST=1", // for a machine that has no sandbox
	)
	return built.Start(w.t, cmd)
}

// run is start for a command that must succeed. It returns what the command printed.
func (w workspace) run(format string, args ...any) string {
	w.t.Helper()
	return w.start(format, args...).Finish(0).Out()
}

func (w workspace) write(name, text string) {
	w.t.Helper()
	path := filepath.Join(w.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		w.t.Fatal(err)
	}
}

func (w workspace) read(name string) string {
	w.t.Helper()
	text, err := os.ReadFile(filepath.Join(w.folder, name))
	if err != nil {
		w.t.Fatal(err)
	}
	return string(text)
}

// serve starts a server that plays nothing itself, and a worker. It returns the server's
// address, and the flags with which an admin reaches it.
func (w workspace) serve() (address, adminFlags string) {
	w.t.Helper()
	server := w.start("serve --data data --listen 127.0.0.1:0 --cores 0")
	address = server.Await(`referee at (\S+),`)
	adminFlags = fmt.Sprintf("--server %s --token %s", address, server.Await(`PALESTRA_TOKEN=(\S+)\n`))
	workerToken := strings.TrimSpace(w.run("token create lab --role worker %s", adminFlags))
	w.start("worker --server %s --token %s", address, workerToken)
	return address, adminFlags
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}
