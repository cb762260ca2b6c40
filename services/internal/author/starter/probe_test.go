package starter_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// A probe is the same badly behaved Belkan agent in each language. It prints, leaves
// a thread running, draws one more cell at each call, and writes in its note all
// that it was told and then a random number.
type probe struct {
	source, main string
	build, run   string
}

var probes = map[string]probe{
	"python": {"python/tests/probe.py", "agent.py", "", "python3 agent.py"},
	"js":     {"js/test/probe.js", "agent.js", "", "node agent.js"},
	"go":     {"go/internal/probe/main.go", "main.go", "go vet ./... github.com/... && go build", "./agent"},
	"java": {
		"java/src/test/probe/Agent.java",
		"Agent.java",
		"javac Agent.java",
		"java --add-opens java.base/java.lang=ALL-UNNAMED Agent",
	},
	"cpp": {"cpp/tests/probe.cpp", "agent.cpp", "g++ -std=c++17 -g agent.cpp -o agent", "./agent"},
}

func newProbe(t *testing.T, language string) folder {
	t.Helper()
	f, p := newStarter(t, language, "belkan"), probes[language]
	writeFile(t, filepath.Join(f.dir, p.main), readFile(t, filepath.Join(built.Root(), "clients", p.source)))
	f.run(t, p.build)
	return f
}

// peer is a probe at the far end of some transport.
type peer struct {
	t       *testing.T
	send    func(line string)
	receive func() (*agentv1.AgentMessage, error)
}

// The lines have fields that no SDK knows, as a later referee's would.

func startLine(seed int, resumed bool, options string) string {
	return fmt.Sprintf(
		`{"start": {"match_id": "m", "game": "belkan", "seat": 1, "seats": 1, "seed": %d, "resumed": %t, "later": [{"a": null}],
		"clock": {"move_seconds": 0, "bank_seconds": 300.5, "increment_seconds": 0}, "options": {%s},
		"belkan": {"ruleset": "mapping", "steps": 9, "sheet_rows": 100, "sheet_columns": 100}}}`,
		seed,
		resumed,
		options,
	)
}

func observationLine(turn int, gps string) string {
	return fmt.Sprintf(
		`{"observation": {"turn": %d, "time_left_seconds": 2.5, "bank_left_seconds": 3.5, "time_used_seconds": 0.25, "later": 1e-7,
		"belkan": {"terrain": "TSKDBAMPTTTTTTTT", "surface": "jrlad01234______", "life": 77, "hand": "3", "backpack": "_",
		"collision": true, "reset": false, %s "gifts": [{"row": 4, "column": 5}, {"row": 0, "column": 7}]}}}`,
		turn,
		gps,
	)
}

const (
	word          = `"word": "ñ\"\\😀"`
	gpsAtOrigin   = `"gps": {"row": 0, "column": 0},`
	rejectionLine = `{"rejection": {"turn": 1, "reason": "no", "time_left_seconds": 1.5}}`
	endLine       = `{"end": {"ending": "step_limit", "winner": 0, "outcome": "none", "status": "ok", "cause": "", "metrics": {"map_percent": 12.5}}}`
)

func parseLine(t *testing.T, line string) *agentv1.RefereeMessage {
	t.Helper()
	message := new(agentv1.RefereeMessage)
	must(t, protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal([]byte(line), message))
	return message
}

func (p peer) ask(line string) *agentv1.AgentMessage {
	p.t.Helper()
	p.send(line)
	answer, err := p.receive()
	must(p.t, err)
	return answer
}

func (p peer) begin(line string) {
	p.t.Helper()
	if ready := p.ask(line).GetReady(); ready.GetName() != "Probe" || ready.GetVersion() != "7" {
		p.t.Fatalf("got ready %v, want Probe 7", ready)
	}
}

// act checks the answer to a line, and returns its random number.
func (p peer) act(line string, turn uint32, wantNote, wantSheet string) string {
	p.t.Helper()
	action := p.ask(line).GetAction()
	var sheet []string
	for _, run := range action.GetBelkan().GetSheet() {
		sheet = append(sheet, fmt.Sprintf("%d,%d:%s", run.GetRow(), run.GetColumn(), run.GetLetters()))
	}
	random, ok := strings.CutPrefix(strings.ToLower(action.GetNote()), `ñ"\😀|1|mapping|9|300.5|`+wantNote)
	if !ok || strings.Contains(random, "|") || strings.Join(sheet, " ") != wantSheet ||
		action.GetTurn() != turn || action.GetBelkan().GetAction() != "throw" || action.GetBelkan().GetPlan() != "fl" {
		p.t.Fatalf("got %v\nwant turn %d, the facts %s and the sheet %s", action, turn, wantNote, wantSheet)
	}
	return random
}

const view = "tskdbamptttttttt|jrlad01234______|77|3|_|true|false|"

// firstTurn starts a match, and returns its first random number.
func (p peer) firstTurn(seed int) string {
	p.t.Helper()
	p.begin(startLine(seed, false, word))
	return p.act(observationLine(1, gpsAtOrigin), 1, "1|2.5|3.5|0.25||"+view+"0,0|4,5|0,7|", "0,0:T 1,1:S")
}

// rejectFirstTurn checks that the refused changes to the sheet come again.
func (p peer) rejectFirstTurn() {
	p.t.Helper()
	p.send(`{"later": {}}`)
	p.act(rejectionLine, 1, "1|1.5|3.5|0.25|no|"+view+"0,0|4,5|0,7|", "0,0:T 1,1:S 1,2:S")
}

// resumeAndEnd checks that the agent is kept, and is not asked twice for a turn.
func (p peer) resumeAndEnd() {
	p.t.Helper()
	p.begin(startLine(1, true, word))
	p.act(observationLine(1, gpsAtOrigin), 1, "1|1.5|3.5|0.25|no|"+view+"0,0|4,5|0,7|", "0,0:T 1,1:S 1,2:S")
	p.act(observationLine(2, ""), 2, "2|2.5|3.5|0.25||"+view+"4,5|0,7|", "1,3:S")
	p.send(endLine)
}
