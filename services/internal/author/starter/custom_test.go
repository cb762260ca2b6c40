package starter_test

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// telltales change each language's general starter, so that its note says what it was told: the
// game, the seats, the setting "rows" and the view's "column", as the language prints them.
var telltales = map[string][2]string{
	"python": {
		`f"one of {len(observation.legal_moves)} moves"`,
		`"%s %s %s %s" % (self.start.game, self.start.seats, self.start.settings["rows"], observation.view["column"][0])`,
	},
	"js": {
		"`one of ${legalMoves.length} moves`",
		`[this.start.game, this.start.seats, this.start.settings.rows, view.column[0]].join(" ")`,
	},
	"go": {
		`fmt.Sprintf("one of %d moves", len(moves))`,
		`fmt.Sprintf("%s %d %s %s", a.start.Game, a.start.Seats, a.start.Custom.Settings[8:9], obs.Custom.View[11:12])`,
	},
	"java": {
		`"one of " + moves.size() + " moves"`,
		`start.game() + " " + start.seats() + " " + start.settings().get("rows").value() + " " + observation.view().get("column").get(0).value()`,
	},
	"cpp": {
		`"one of " + std::to_string(moves.size()) + " moves"`,
		`start.game + " " + std::to_string(start.seats) + " " + start.settings["rows"].dump() + " " + observation.view["column"][0].dump()`,
	},
}

const customStart = `{"start": {"match_id": "m", "game": "drop", "seat": 2, "seats": 3, "custom": {"settings": {"rows": 6}}}}`

// echoMoves offers one legal move at a time, and checks that each comes back unchanged.
func (p peer) echoMoves() {
	p.t.Helper()
	p.ask(customStart)
	for i, move := range []string{
		`0`, `-7`, `4503599627370497`, `0.1`, `false`, `""`, `"ñ\"\\\n😀"`, `null`, `[]`, `{}`,
		`{"to": [1, 2.5, null], "with": {"hat": true}, "": 0}`,
	} {
		const format = `{"observation": {"turn": %d, "custom": {"view": {"column": [2]}, "legal_moves": [%s]}}}`
		action := p.ask(fmt.Sprintf(format, i+1, move)).GetAction()
		want := new(structpb.Value)
		must(p.t, want.UnmarshalJSON([]byte(move)))
		if !proto.Equal(action.GetCustom().GetMove(), want) || action.GetNote() != "drop 3 6 2" {
			p.t.Errorf("offered %s, and got %v", move, action)
		}
	}
}

// buildAlone builds a language's general starter from its one file, so the SDK must be supplied.
func buildAlone(t *testing.T, language string) launch.Job {
	t.Helper()
	f := newFolder(t)
	need.Program(t, tools[language])
	main := probes[language].main
	source := readFile(t, filepath.Join(built.Root(), "clients", language, "starters", "custom", main))
	writeFile(t, filepath.Join(f.dir, main), strings.Replace(source, telltales[language][0], telltales[language][1], 1))

	files, err := bundle.Pack(f.dir)
	must(t, err)
	r, err := recipe.Detect(files, nil, recipe.Options{})
	must(t, err)
	request := build.Request{Bundle: files, Recipe: r, Launcher: launch.Plain{}, BuildTime: patience}
	workspace, err := build.New(t.TempDir(), time.Now).Prepare(t.Context(), request)
	must(t, err)
	t.Cleanup(workspace.Close)
	return workspace.Job
}

func TestGeneralAgentsKeepEveryJSONValue(t *testing.T) {
	t.Parallel()
	for language := range telltales {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			job := buildAlone(t, language)
			f := folder{dir: job.Dir}
			piped(t, f.program(t, "'"+strings.Join(job.Args, "' '")+"'", "PALESTRA_STDIO=1")).echoMoves()
			if slices.Contains(grpcLanguages, language) {
				served(t, f, f.withGRPC(t, language)).echoMoves()
			}
		})
	}
}

// piped starts a program that speaks JSON lines. It is sent lines as the referee writes them.
func piped(t *testing.T, p *program) peer {
	t.Helper()
	in, err := p.StdinPipe()
	must(t, err)
	out, err := p.StdoutPipe()
	must(t, err)
	p.start(t)
	lines := bufio.NewScanner(out)
	send := func(line string) {
		_, err := in.Write(jsonlines.Append(nil, parseLine(t, line)))
		must(t, err)
	}
	return peer{t, send, func() (*agentv1.AgentMessage, error) {
		if !lines.Scan() {
			return nil, io.EOF
		}
		return jsonlines.Decode(lines.Bytes())
	}}
}

// served starts an agent as a gRPC service, and opens a match with it.
func served(t *testing.T, f folder, command string) peer {
	t.Helper()
	address := "unix:" + filepath.Join(f.dir, "socket")
	f.program(t, command, "PALESTRA_LISTEN="+address).start(t)
	conn, err := rpc.Dial(address, nil, "")
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	stream, err := agentv1.NewAgentServiceClient(conn).Play(t.Context(), grpc.WaitForReady(true))
	must(t, err)
	send := func(line string) { must(t, stream.Send(&agentv1.PlayRequest{Message: parseLine(t, line)})) }
	return peer{t, send, func() (*agentv1.AgentMessage, error) {
		response, err := stream.Recv()
		return response.GetMessage(), err
	}}
}
