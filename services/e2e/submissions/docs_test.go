//go:build unix

package submissions_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// page returns the text of one of the students' pages.
func page(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(built.Root(), "docs", "student", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// blocks returns a page's code blocks of one kind, of which there must be n.
func blocks(t *testing.T, name, kind string, n int) (found []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)\n```"+kind+"\n(.*?)```").FindAllStringSubmatch(page(t, name), -1) {
		found = append(found, match[1])
	}
	if len(found) != n {
		t.Fatalf("%s has %d blocks of %s, and %d are tested", name, len(found), kind, n)
	}
	return found
}

// reciting returns the seat of an agent that says some lines, whatever it hears.
func reciting(t *testing.T, lines string, hears io.Writer) referee.Seat {
	host := seat.NewHost(
		seat.Config{Games: builtin.Catalog(), Parent: seat.NewParent(strings.NewReader(lines), hears, hears)},
	)
	agent, err := host.Open(t.Context(), &matchv1.Seat{Agent: "stdio"}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

// replay says a transcript's lines for the last seat, and expects the rest from the referee.
func replay(t *testing.T, transcript string, match referee.Match) {
	t.Helper()
	var says, hears, heard bytes.Buffer
	for line := range strings.Lines(transcript) {
		map[string]*bytes.Buffer{"> ": &says, "< ": &hears}[line[:2]].WriteString(line[2:])
	}
	match.ID, match.Now = "5f0c1e9a7b3d2468", func() time.Duration { return 0 }
	match.Seats = append(match.Seats, reciting(t, says.String(), &heard))
	if _, err := referee.Play(t.Context(), match); err != nil {
		t.Fatal(err)
	}
	if heard.String() != hears.String() {
		t.Errorf("the referee said\n%s\nwhere the page has\n%s", &heard, &hears)
	}
}

func defaultSeat(game string) *matchv1.Seat {
	named, _ := builtin.Catalog().Named(game)
	return &matchv1.Seat{Clock: named.Info().Clock()}
}

// The transcripts pin the JSON byte for byte. Agents rely on it: only add to them.
func TestTranscripts(t *testing.T) {
	var board [64]knights.ID
	board[0], board[20], board[63] = 100, 105, 215
	position, err := knights.NewPosition(board, knights.PlyLimit-3)
	if err != nil {
		t.Fatal(err)
	}
	opponent := reciting(t, `{"ready":{}}
		{"action":{"turn":1,"knights":{"knight_id":105,"movement":1}}}
		{"action":{"turn":2,"knights":{"knight_id":100,"movement":0}}}`, io.Discard)
	replay(t, blocks(t, "protocol.md", "transcript knights", 1)[0], referee.Match{
		Spec: knightstest.Spec(
			1,
			defaultSeat("knights"),
			defaultSeat("knights"),
		),
		Game:  knightsgame.From(position),
		Seats: []referee.Seat{opponent},
	})

	terrain := slices.Repeat([]string{"KTKTKTKTKT"}, 10)
	spec := belkantest.Spec(1, belkan.Missions, "stripes", terrain, defaultSeat("belkan"))
	spec.GetBelkan().Steps = 3
	world, err := builtin.Catalog().Start(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	replay(t, blocks(t, "protocol.md", "transcript belkan", 1)[0], referee.Match{Spec: spec, Game: world})
}

func TestTheProtocolPageHasEveryField(t *testing.T) {
	text := page(t, "protocol.md")
	var visit func(protoreflect.MessageDescriptor)
	visit = func(message protoreflect.MessageDescriptor) {
		for i := range message.Fields().Len() {
			field := message.Fields().Get(i)
			if !strings.Contains(text, "`"+string(field.Name())+"`") {
				t.Errorf("%s is not described", field.FullName())
			}
			// A google.protobuf.Value is any JSON to the reader, and it contains itself.
			if field.Message() != nil && !field.IsMap() && field.Message().ParentFile().Package() != "google.protobuf" {
				visit(field.Message())
			}
		}
	}
	visit(new(agentv1.RefereeMessage).ProtoReflect().Descriptor())
	visit(new(agentv1.AgentMessage).ProtoReflect().Descriptor())
}

// shell runs a page's commands, of which no match may end in a forfeit.
func shell(t *testing.T, folder, commands, want string, path ...string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", commands)
	path = append(path, filepath.Dir(built.Palestra(t)), os.Getenv("PATH"))
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "PATH="+strings.Join(path, ":"), "CLONE="+built.Root())
	output, err := cmd.CombinedOutput()
	failed := regexp.MustCompile(`forfeit|rejection"`)
	if err != nil || failed.Match(output) || !strings.Contains(string(output), want) {
		t.Errorf("%s(%v)\n%s", commands, err, output)
	}
}

func TestTheProtocolPagesAgentsPlay(t *testing.T) {
	slow(t)
	need.Program(t, "python3")
	programs, commands := blocks(t, "protocol.md", "python", 2), blocks(t, "protocol.md", "sh", 2)
	folder := files{"bot.py": programs[0], "service.py": programs[1]}.write(t)
	shell(t, folder, commands[0], `> {"action":{"turn":3`)

	need.Program(t, "protoc")
	for _, python := range []string{"/usr/bin/python3", need.Program(t, "python3")} {
		if exec.Command(python, "-c", "import grpc, google.protobuf").Run() == nil {
			shell(t, folder, commands[1], "service.py", filepath.Dir(python))
			return
		}
	}
	need.Skip(t, "install Python's grpcio and protobuf to run this test")
}

func TestTheSettingsOnTheAgentsPageWork(t *testing.T) {
	slow(t)
	need.Program(t, "g++")
	settings := blocks(t, "running-agents.md", "yaml", 2)
	tb := newTable(t)
	for _, agent := range []files{
		{"agent.yaml": settings[0], "basic_controller.cpp": firstMove, "random_controller.cpp": firstMove},
		{"agent.yaml": settings[1], "main.cpp": strings.Replace(firstMove, "  static", `if (!fopen("tablero.json", "r")) return 1;`+"\n  static", 1)},
	} {
		_, result := tb.play(knightsSpec(patient(agent.write(t))))
		expect(t, result, "ok", "", "")
	}
}
