package tournament_test

import (
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

type definition = refereev1.TournamentDefinition

// folderWith writes files, given as path and contents in turn, into a new folder.
func folderWith(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t testing.TB, text string, files ...string) (d *definition, dir string) {
	t.Helper()
	dir = folderWith(t, append(files, "cup.yaml", text)...)
	file, err := tournament.Read(t.Context(), catalog(), filepath.Join(dir, "cup.yaml"))
	d = file.Definition
	if err != nil {
		t.Fatal(err)
	}
	return d, dir
}

func TestSmallestFile(t *testing.T) {
	got, dir := read(t, `game: knights
format: round-robin
games: 10        # for each pair
agents: [random, greedy, "ana=./ana", "bot=grpc://localhost:9000"]
`, "ana/agent.py", "")
	want := &definition{}
	if err := prototext.Unmarshal(
		fmt.Appendf(nil, `name: "cup" game: "knights" format: "round-robin" games: 10 seed: 1 wait_seconds: 300
		clock {move_seconds: 5 margin_seconds: 0.05 startup_seconds: 30}
		entrants [{name: "random" agent: "random"}, {name: "greedy" agent: "greedy"},
			{name: "ana" agent: %q}, {name: "bot" agent: "grpc://localhost:9000"}]`, filepath.Join(dir, "ana")),
		want,
	); err != nil {
		t.Fatal(err)
	}
	if !proto.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestPathsAreRelativeToTheFile(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	ca := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	d, dir := read(t, `game: knights
agents:
  - folder: entries
  - old\bot.py
  - sock=unix:a.sock
  - own=serve:./bot --fast
  - {name: far, agent: "grpcs://localhost:9000", max_matches: 3, token_file: token.txt, ca: ca.pem}
`, "entries/Ana v1.2/agent.py", "", "entries/luis.ZIP", "", "entries/README.md", "", "entries/.git/x", "", "entries/__MACOSX/x", "",
		"old/bot.py", "", "token.txt", "\uFEFFsecret\r\n", "ca.pem", ca)
	want := []*refereev1.Entrant{
		{Name: "Ana v1.2", Agent: filepath.Join(dir, "entries", "Ana v1.2")},
		{Name: "luis", Agent: filepath.Join(dir, "entries", "luis.ZIP")},
		{Name: "bot", Agent: filepath.Join(dir, "old", "bot.py")},
		{Name: "sock", Agent: "unix:" + filepath.Join(dir, "a.sock")},
		{Name: "own", Agent: "serve:./bot --fast", Directory: dir},
		{Name: "far", Agent: "grpcs://localhost:9000", MaxMatches: 3, Token: "secret", Ca: ca},
	}
	if !proto.Equal(&definition{Entrants: d.GetEntrants()}, &definition{Entrants: want}) {
		t.Errorf("got %v\nwant %v", d.GetEntrants(), want)
	}
	seats := open(d).Spec(tournament.Slot{Entrants: []int{4, 5}}).GetSeats()
	if own, far := seats[0].GetAccess(), seats[1].GetAccess(); own.GetDirectory() != dir ||
		far.GetToken() != "secret" ||
		far.GetCa() != ca {
		t.Errorf("the seats lack their access: %v", seats)
	}
}

func TestBelkanFile(t *testing.T) {
	dir := folderWith(
		t,
		"in/a.py",
		"",
		"yard.map",
		"TTTT\nTTTT\n",
		"cup.yaml",
		"game: Belkan\nagents: in\ngames: 3\nseed: 7\nbank: 1m\nlag: 0\nmaps: [maze50, yard.map, {style: lakes, size: 20}]",
	)
	file, err := tournament.Read(t.Context(), catalog(), filepath.Join(dir, "cup.yaml"))
	d, warnings := file.Definition, file.Warnings
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(
		d.GetFormat(),
		d.GetRuleset(),
		d.GetSteps(),
		d.GetSeeds(),
		d.GetClock().GetBankSeconds(),
		d.GetClock().LagSeconds != nil,
	)
	for _, terrain := range d.GetMaps() {
		got = fmt.Sprint(got, terrain.GetName(), ":", len(terrain.GetRows()), " ")
	}
	if want := "maps missions 20000 [7 8 9] 60 true\nmaze50:50 yard:2 lakes20-1:20 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "yard: the map has no GPS point") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestEveryGameHasAValidTemplate(t *testing.T) {
	for _, kind := range builtin.Catalog() {
		game := kind.Info()
		text, err := tournament.Template(kind)
		if err != nil {
			t.Fatal(err)
		}
		if d, _ := read(t, string(text)); d.GetGame() != game.Name {
			t.Errorf("the template for %s plays %s", game.Name, d.GetGame())
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const knights, belkan = "game: knights\nagents: [a, b, c]\n", "game: belkan\nagents: [a]\n"
	dir := folderWith(
		t,
		"twins/ana/x",
		"",
		"twins/ana.zip",
		"",
		"none/README",
		"",
		"tight.map",
		"TTTTTTTTK"+strings.Repeat("P", 11),
	)
	for _, c := range []struct{ text, want string }{
		{"", ": the file must name its game"},
		{"game: chess", `:1:1: there is no game called "chess"`},
		{"game: knights\nagents: [a]", ":2:1: a knights tournament needs from 2 to 500 agents, and this has 1"},
		{"game: knights\nagents: [" + strings.Repeat("a,", 501) + "]", ":2:1: there are more than 500 agents"},
		{"game: knights\nagents: a, b", ":2:1: expected a folder of agents, or a list"},
		{"game: knights\nagents: none", "holds no agent"},
		{"game: knights\nagents:\n- a\n- folder: twins", `:4:3: the agent "ana" has the same name as another`},
		{"game: knights\nagents:\n- a\n- ./gone", ":4:3: there is no agent at "},
		{"game: knights\nagents:\n- a\n- grpc://host", ":4:3: \"grpc://host\" needs a host and a port"},
		{"game: knights\nagents:\n- a\n- name: b", ":4:3: no agent is named"},
		{"game: knights\nagents: [a, {agent: b, ca: tight.map}]", "no certificate in PEM"},
		{"game: knights\nagents: [a, {agent: b, token: two words}]", "has a token with a space"},
		{"game: knights\nagents: [a, {folder: twins, name: b}]", "takes no other key"},
		{"game: knights\nagents: [a, stdio]", "cannot enter a tournament"},
		{knights + "format: knockout", `:3:1: knights has no format called "knockout": use round-robin or gauntlet or swiss`},
		{knights + "games: 0", ":3:1: the number of games must be from 1 to 100000, not 0"},
		{knights + "rounds: 2", ":3:1: rounds is not a setting of the round-robin format"},
		{knights + "maps: [maze50]", ":3:1: maps is not a setting"},
		{knights + "format: swiss\nrounds: 4", ":4:1: the number of rounds must be from 1 to 3, not 4"},
		{knights + "format: gauntlet\nchallengers: 3", ":4:1: the number of challengers must be from 1 to 2"},
		{knights + "seed: 2147483647", ":3:1: the games' seeds would pass 2147483647"},
		{knights + "move_time: 0", "a clock needs a move time or a bank"},
		{knights + "wait: 200h", ":3:1: the wait must be from 0 to 7 days"},
		{"game: knights\nagents: [a, b, c, d, e, f]\ngames: 100000", ":3:1: the tournament has 1500000 matches, and the limit is 1000000"},
		{belkan + "seeds: 5", `:3:1: seeds: write a list, as in [1, 2, 3]; or, for 5 seeds, "games: 5"`},
		{belkan + "seeds: [0, 1]", ":3:1: the seed 1 is given twice"},
		{belkan + "seeds: [1]\ngames: 2", ":3:1: give either seeds, or games and seed"},
		{belkan + "rules: golf", ":3:1: the rules must be missions or mapping"},
		{belkan + "steps: 0", ":3:1: the number of steps must be from 1"},
		{belkan + "maps:\n- maze50\n- gone.map", ":5:3: there is no map file"},
		{belkan + "maps:\n- maze50\n- maze50", `:5:3: the map "maze50" needs a name of its own`},
		{belkan + "maps:\n- tight.map", `:4:3: the map "tight" cannot be played: no free`},
	} {
		path := filepath.Join(dir, "cup.yaml")
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := tournament.Read(t.Context(), catalog(), path)
		if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v; want %q", c.text, err, c.want)
		}
	}
}

func TestAFolderOfEntrantsTakesEveryKindOfArchive(t *testing.T) {
	dir := folderWith(t, "cup.yaml", "game: knights\nagents: ./entries",
		"entries/a.7z", "", "entries/b.tar.gz", "", "entries/c.RAR", "", "entries/notes.txt", "")
	file, err := tournament.Read(t.Context(), catalog(), filepath.Join(dir, "cup.yaml"))
	d := file.Definition
	var names []string
	for _, entrant := range d.GetEntrants() {
		names = append(names, entrant.GetName())
	}
	if got := strings.Join(names, " "); err != nil || got != "a b c" {
		t.Errorf("got %q and %v", got, err)
	}
}
