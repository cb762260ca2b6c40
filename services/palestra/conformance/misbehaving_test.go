package conformance

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

func newWorkspace(t *testing.T) workspace {
	if testing.Short() {
		t.Skip("it runs the program in other processes")
	}
	need.Program(t, "python3")
	t.Parallel()
	return workspace{t: t, folder: t.TempDir()}
}

// writeAgent writes an agent that always makes one move.
func (w workspace) writeAgent(folder, move string) {
	w.write(folder+"/agent.py", subject{moves: map[string]string{"": move}}.source(""))
}

func expectAll(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}

// pryingGame ends at once. Its metric counts its attempts that worked.
const pryingGame = `import json, os, socket, sys
settings = json.loads(sys.stdin.readline())["begin"]["settings"]
attempts = [
    lambda: os.listdir(settings["data"]),
    lambda: open(settings["data"] + "/palestra.db", "rb").read(1),
    lambda: socket.create_connection(("127.0.0.1", settings["port"])),
]
worked = 0
for attempt in attempts:
    try:
        attempt()
        worked += 1
    except OSError:
        pass
print('{"state": {"to_act": 1}}', flush=True)
sys.stdin.readline()
print(json.dumps({"state": {"to_act": 0, "seats": [{"metrics": {"worked": worked}}]}}), flush=True)
`

// countCallers listens on a free port, and counts the connections to it.
func countCallers(t *testing.T) (port int, callers *atomic.Int32) {
	listener, err := rpc.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	callers = new(atomic.Int32)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			callers.Add(1)
			conn.Close()
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port, callers
}

func TestAStaffMembersGameReachesNeitherTheDataFolderNorAListener(t *testing.T) {
	w := newWorkspace(t)
	if _, err := sandbox.New(sandbox.Config{}).Level(); err != nil {
		need.Skip(t, "%v", err)
	}
	port, callers := countCallers(t)
	const manifest = "{name: prying, main: game.py, seats: 1, metrics: [worked], settings: {data: %q, port: %d}}"
	w.write("lab/game/game.yaml", fmt.Sprintf(manifest, filepath.Join(w.folder, "data"), port))
	w.write("lab/game/game.py", pryingGame)
	w.write("lab/assignment.yaml", "game: ./game\nlimits: {move_time: 30s}\ncases: [{points: 3, linear: {full: 3}}]")
	w.writeAgent("mine", "1")
	server := w.serve()
	token := server.createCourse("ana")["ana"]
	staffFlags := server.addStaff()

	w.run("course publish ai lab ./lab --due 2999-01-01 %s", staffFlags)
	report := decode[submission](t, w.run("submit mine --json %s", server.flags(token))).Report
	if report.Status != "ok" || report.Cases[0].Matches[0].Steps != 1 || report.Cases[0].Mean != 0 {
		t.Errorf("the game should be played, with no attempt working: %+v", report)
	}

	// A service would have a worker dial the listener for them.
	w.write(
		"lab/game/game.yaml",
		fmt.Sprintf("{name: prying, service: 'grpc://127.0.0.1:%d', seats: 1, metrics: [worked]}", port),
	)
	refusal := w.start("course publish ai other ./lab --due 2999-01-01 %s", staffFlags).Finish(1).Log()
	expectAll(t, "the refusal", refusal, "only an admin may name a game's service")
	if callers.Load() != 0 {
		t.Errorf("the listener had %d callers", callers.Load())
	}

	// As its author's own program it is not confined, which shows that the attempts can work.
	w.write("lab/game/game.yaml", fmt.Sprintf(manifest, filepath.Join(w.folder, "data"), port))
	expectAll(t, "the unconfined match", w.run("play ./lab/game ./mine --move-time 30s"), "3 worked")
	built.Eventually(t, "the unconfined game's call", func() bool { return callers.Load() == 1 })
}

// fragileGame gives a point for any move, except those that make it fail. CANARY stands for its
// hidden state. Its setting safe makes it sound.
const fragileGame = `import json, sys, time
safe = json.loads(sys.stdin.readline())["begin"]["settings"]["safe"]
print('{"state": {"to_act": 1}}', flush=True)
move = json.loads(sys.stdin.readline())["apply"]["move"]
if safe:
    move = "dig"
print("the treasure is at CANARY", file=sys.stderr, flush=True)
if move == "crash":
    sys.exit(3)
elif move == "hang":
    time.sleep(60)
elif move == "nonsense":
    print('{"state": {"to_act": 7}}', flush=True)
else:
    print('{"state": {"to_act": 0, "seats": [{"metrics": {"gold": 1}}]}}', flush=True)
`

// fragileCauses gives, for each move that makes fragileGame fail, what staff must be told.
func fragileCauses() map[string]string {
	return map[string]string{"crash": "status 3", "hang": "it gave no answer within", "nonsense": "to_act is 7"}
}

// writeFragileClass writes the assignment "lab", and a class with a student for each move.
func (w workspace) writeFragileClass() (students []string) {
	const manifest = "{name: fragile, main: game.py, seats: 1, metrics: [gold], settings: {safe: false}, answer_time: 2s}"
	w.write("lab/game/game.yaml", manifest)
	w.write("lab/game/game.py", fragileGame)
	w.write("lab/assignment.yaml", "game: ./game\nlimits: {move_time: 30s}\ncases: [{points: 10, linear: {full: 1}}]")
	students = []string{"dig", "crash", "hang", "nonsense"}
	for _, student := range students {
		w.writeAgent("class/"+student, fmt.Sprintf("%q", student))
	}
	return students
}

// expectNoZeros checks a gradebook of the fragile class.
func expectNoZeros(t *testing.T, gradebook string) {
	t.Helper()
	rows := decode[[]struct {
		Student, Status string
		Score           *float64
	}](t, gradebook)
	if len(rows) != 4 {
		t.Fatalf("the gradebook is %s", gradebook)
	}
	for _, row := range rows {
		unmarked := row.Score == nil && row.Status == "error"
		marked := row.Score != nil && *row.Score == 10
		if row.Student == "dig" && !marked || row.Student != "dig" && !unmarked {
			t.Errorf("%s has the wrong mark in %s", row.Student, gradebook)
		}
	}
}

func expectCauses(t *testing.T, toStaff string) {
	t.Helper()
	for move, cause := range fragileCauses() {
		expectAll(t, "what staff are told", toStaff, fmt.Sprintf("at seat 1's move %q", move), cause, "CANARY")
	}
}

func TestAGamesFailureIsNoZeroAndOnlyStaffLearnItsCause(t *testing.T) {
	w := newWorkspace(t)
	w.writeFragileClass()
	grading := w.start("grade lab class --as class --out marks").Finish(1)
	expectNoZeros(t, w.read("marks/grades.json"))
	expectCauses(t, grading.Log())
	err := fs.WalkDir(os.DirFS(w.folder), "marks/reports", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(w.read(name), "CANARY") {
			t.Errorf("%s has the game's log", name)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAGamesFailureInACourseIsNoZeroAndOnlyStaffLearnItsCause(t *testing.T) {
	w := newWorkspace(t)
	server := w.serve()
	tokens := server.createCourse(w.writeFragileClass()...)
	staffFlags := server.addStaff()
	w.run("course publish ai lab ./lab --due 2999-01-01 %s", staffFlags)

	// Each student follows their submission through all its attempts.
	following := map[string]*built.Program{}
	for student, token := range tokens {
		following[student] = w.start("submit class/%s %s", student, server.flags(token))
	}
	following["dig"].Finish(0)
	for student := range fragileCauses() {
		told := following[student].Finish(1).Log() + following[student].Out()
		told += w.run("course history ai lab --json %s", server.flags(tokens[student]))
		if strings.Contains(told, "CANARY") || strings.Contains(told, "the game fragile") {
			t.Errorf("a student is told:\n%s", told)
		}
	}
	expectCauses(t, w.run("course queue ai %s", staffFlags))
	w.run("course export ai lab --format json --partial --out hosted.json %s", staffFlags)
	expectNoZeros(t, w.read("hosted.json"))
}

func TestAGamesFailureInTheClassTournamentNamesItsEntrants(t *testing.T) {
	w := newWorkspace(t)
	w.writeFragileClass()
	w.write("lab/assignment.yaml", "game: ./game\nlimits: {move_time: 30s}\n"+
		"cases: [{points: 10, linear: {full: 1}, settings: {safe: true}}]\ntournament: {points: 5}")
	failure := w.start("grade lab class --as class --out marks --parallel 1").Finish(1).Log()
	expectAll(t, "the error", failure, "the tournament match of crash could not be played", "status 3", "CANARY")
}
