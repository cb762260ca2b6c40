package conformance

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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

func (w workspace) unzip(path string) {
	w.t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		w.t.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(w.folder, archive); err != nil {
		w.t.Fatal(err)
	}
}

// server is a running referee service, whose data folder is "data" in its workspace.
type server struct {
	workspace
	address, pages string
	adminFlags     string
}

// serve starts a server that plays nothing itself, and a worker.
func (w workspace) serve() server {
	w.t.Helper()
	program := w.start("serve --data data --listen 127.0.0.1:0 --cores 0")
	s := server{workspace: w, address: program.Await(`referee at (\S+),`), pages: program.Await(`pages at (\S+) `)}
	s.adminFlags = s.flags(program.Await(`PALESTRA_TOKEN=(\S+)\n`))
	workerToken := strings.TrimSpace(w.run("token create lab --role worker %s", s.adminFlags))
	w.start("worker %s", s.flags(workerToken))
	return s
}

// flags returns the flags with which the holder of a token reaches the server.
func (s server) flags(token string) string { return "--server " + s.address + " --token " + token }

// createCourse makes the course "ai", and returns its students' tokens by their names.
func (s server) createCourse(students ...string) map[string]string {
	s.t.Helper()
	roster := []byte("name,email\n")
	for _, student := range students {
		roster = fmt.Appendf(roster, "%s,%[1]s@example.edu\n", student)
	}
	s.write("roster.csv", string(roster))
	s.run("course create ai --zone UTC %s", s.adminFlags)
	s.run("course roster ai roster.csv %s", s.adminFlags)
	s.run("course tokens ai --out tokens.csv %s", s.adminFlags)

	rows, err := csv.NewReader(strings.NewReader(s.read("tokens.csv"))).ReadAll()
	if err != nil {
		s.t.Fatal(err)
	}
	tokens := map[string]string{}
	for _, row := range rows[1:] {
		tokens[row[0]] = row[slices.Index(rows[0], "token")]
	}
	return tokens
}

// addStaff returns the flags of a new member of the course's staff, who is no admin.
func (s server) addStaff() (staffFlags string) {
	s.t.Helper()
	return s.flags(strings.TrimSpace(s.run("course staff ai teacher %s", s.adminFlags)))
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}
