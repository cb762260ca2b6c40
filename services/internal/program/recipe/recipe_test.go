package recipe_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

type files map[string]string

func detect(t testing.TB, files files, options recipe.Options) string {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	b, err := bundle.PackFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	r, err := recipe.Detect(b, builtin.Catalog(), options)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(r.Language, " ", r.Protocol, " ", r.Needs, " ", r.Main+r.Run, " ", r.Sources)
}

const (
	lines   = `"ready" "observation"` + "\n"
	moves   = `"my_knights" "knight_movement"` + "\n"
	cppMain = "int main(int argc, char** argv) {}\n"
	player  = "#include \"../Comportamientos_Jugador/jugador.hpp\"\nAction ComportamientoJugador::think(Sensores s) {}\n"
	elf     = "\x7fELF"
)

func TestDetection(t *testing.T) {
	for want, files := range map[string]files{
		"python stdio [python] bot.py []":           {"bot.py": "from palestra import run\nimport search", "search.py": "", "test_bot.py": lines, "palestra/_run.py": lines},
		"python stdio [python] agent.py []":         {"agent.py": "from palestra import run\nrun(A)", "tune.py": "import agent\n" + lines},
		"python controller [python] main.py []":     {"main.py": "import src.mcts", "src/mcts.py": moves, "plot.py": ""},
		"python controller [python] mine.py []":     {"mine.py": moves, "main.py": "import pygame"},
		"python stdio [python] typo.py []":          {"typo.py": lines + "knight_movement"},
		"js stdio [node] index.mjs []":              {"index.mjs": "import {a} from './a.mjs'", "a.mjs": lines, "eslint.config.js": "", "node_modules/b/index.js": ""},
		"go stdio [go] main.go [main.go search.go]": {"main.go": "func main() {}", "search.go": "", "search_test.go": "", "sub/sub.go": ""},

		"java controller [java] src/Bot.java [src/Bot.java src/Node.java]": {"src/Bot.java": "static void main(String[] a)", "src/Node.java": moves, "README.md": lines},
		"cpp controller [cpp] main.cpp [main.cpp mcts.cpp]":                {"main.cpp": "#include \"inline.cpp\"\n" + moves + cppMain, "mcts.cpp": "", "inline.cpp": "", "bench.cpp": cppMain, "old": elf},
		"cpp controller [cpp] main.cpp [main.cpp jugador.cpp]":             {"main.cpp": moves + cppMain, "jugador.cpp": "class Jugador {};"},

		"cpp jugador [cpp] JUGADOR.CPP [JUGADOR.CPP]":         {"JUGADOR.CPP": player, "Jugador.hpp": "", "jugador_viejo.cpp": player},
		"cpp jugador [cpp] jugador (1).cpp [jugador (1).cpp]": {"jugador (1).cpp": player, "jugador (1).hpp": ""},
		"cpp jugador [cpp] Comportamientos_Jugador/jugador.cpp [Comportamientos_Jugador/jugador.cpp Comportamientos_Jugador/nodo.cpp]": {
			"Comportamientos_Jugador/jugador.cpp": player, "Comportamientos_Jugador/jugador.hpp": "#include \"nodo.hpp\"\n#include \"personaje.hpp\"",
			"Comportamientos_Jugador/nodo.cpp": "", "Comportamientos_Jugador/personaje.cpp": "", "Comportamientos_Jugador/sobra.cpp": "",
			"bin_src/juego.cc": cppMain, "copia/jugador.cpp": player + "// older",
		},

		" controller [] bot []":                             {"bot": elf + moves},
		" stdio [python] bot []":                            {"bot": "#!/usr/bin/env python3\r\n"},
		"python grpc [python] b.py []":                      {"a.py": "", "b.py": "", "Agent.yml": "main: ./b.py\r\nprotocol: grpc\r\n"},
		"cpp controller [cpp node python] python3 go.py []": {"a.cpp": moves, "agent.yaml": "build: cd go && make\nrun: python3 go.py\nneeds: node"},
	} {
		if got := detect(t, files, recipe.Options{}); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestDoubtsComeWithTheLinesThatSettleThem(t *testing.T) {
	for found, files := range map[string]files{
		"more than one program could be the agent: a.cpp, b.py": {"a.cpp": moves + cppMain, "b.py": moves},
		"could be the agent: #1.py, b.py":                       {"#1.py": "", "b.py": ""},
		"could be the agent: p1/jugador.cpp, p2/jugador.cpp":    {"p1/jugador.cpp": player, "p2/jugador.cpp": player + "// better"},
		"the words of both":                                     {"a.py": lines + moves},
		"was found among the files (bot.rs)":                    {"bot.rs": ""},
	} {
		doubt := detect(t, files, recipe.Options{})
		_, advice, _ := strings.Cut(doubt, "agent.yaml:\n")
		if !strings.Contains(doubt, found) || strings.Count(advice, "\n") != 1 {
			t.Errorf("got %q, want %q and two lines", doubt, found)
		}
		files["agent.yaml"] = advice
		if settled := detect(t, files, recipe.Options{}); strings.Contains(settled, "agent.yaml") {
			t.Errorf("%q does not settle it: %s", advice, settled)
		}
	}
}

var badSettings = map[string]string{
	"rnu: a":                        "agent.yaml:1",
	"run: a\nprotocol: json":        "agent.yaml:2",
	"main: b.py":                    `there is no file "b.py"`,
	"main: a.py\nrun: a":            "either main",
	"build: make":                   "build needs run",
	"main: agent.yaml":              "give run in place of main",
	"needs: rust":                   "not one of the runtimes",
	"state_file: ../tablero.json":   "a plain name",
	"state_file: a\nprotocol: grpc": "only the protocol controller",
	"run: a\nprotocol: jugador":     "needs a C++ file",
}

func TestBadSettingsAreExplained(t *testing.T) {
	for settings, want := range badSettings {
		if got := detect(t, files{"a.py": "", "agent.yaml": settings}, recipe.Options{}); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", settings, got, want)
		}
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		files   files
		options recipe.Options
		want    string
	}{
		{files{"bot": elf}, recipe.Options{SourceOnly: true}, "no program"},
		{files{"bot": elf, "agent.yaml": "main: bot"}, recipe.Options{SourceOnly: true}, `no file "bot" that can be used`},
		{files{"a.py": moves}, recipe.Options{Game: "belkan"}, "cannot play belkan"},
		{files{"jugador.cpp": player}, recipe.Options{Game: "knights"}, "cannot play knights"},
	} {
		if got := detect(t, c.files, c.options); !strings.Contains(got, c.want) {
			t.Errorf("%v: got %q, want %q", c.files, got, c.want)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for settings := range badSettings {
		f.Add(settings)
	}
	f.Fuzz(func(t *testing.T, settings string) {
		if detect(t, files{"a.py": "", "jugador.cpp": player, "agent.yaml": settings}, recipe.Options{}) == "" {
			t.Fatal("an empty error")
		}
	})
}
