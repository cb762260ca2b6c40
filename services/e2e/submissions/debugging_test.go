//go:build linux

package submissions_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// overrun reads past the end of an array on line 6, which does no visible harm.
const overrun = `#include "comportamientos/comportamiento.hpp"
struct ComportamientoJugador : Comportamiento {
  using Comportamiento::Comportamiento;
  int* cells = new int[3]();
  Action think(Sensores) {
    int beyond = cells[3];
    return beyond == 12345 ? actFORWARD : actIDLE;
  }
};`

func TestSanitizersFindAnOverrun(t *testing.T) {
	slow(t)
	need.Program(t, "g++")
	l := lab{t, files{"bot/jugador.cpp": overrun}.write(t)}
	const play = "play belkan ./bot --steps 2 --no-clock --json"
	l.expectText(l.run(play).Out(), `"status":"ok"`)
	l.expectText(l.run(play+" --sanitize").Out(), `"status":"crashed"`, "heap-buffer-overflow", "jugador.cpp:6")
	l.expectText(l.start(play+" --sanitize --sandbox").Finish(2).Log(), "leave out --sandbox")
}

func TestABuiltAgentStopsInADebugger(t *testing.T) {
	slow(t)
	need.Program(t, "g++")
	l := lab{t, files{"bot/jugador.cpp": overrun, "broken/a.cpp": "int main() { return missing; }"}.write(t)}
	l.expectText(l.run("agent build ./bot debug").Out(), "\n  ./agent\n")
	l.expectText(l.start("agent build ./bot debug").Finish(2).Log(), "debug is in the way")
	l.expectText(l.start("agent build ./broken nothing").Finish(1).Log(), "a.cpp:1:21: error")
	if _, err := os.Stat(filepath.Join(l.folder, "nothing")); err == nil {
		t.Error("a failed build left its folder")
	}

	gdb := exec.Command(need.Program(t, "gdb"), "-nx", "-batch", "-ex", "break jugador.cpp:7", "-ex", "run",
		"-ex", "print cells[0]", "-ex", "kill", "--args", "./agent", "--steps", "2")
	gdb.Dir = filepath.Join(l.folder, "debug")
	gdb.Env = append(os.Environ(), "PALESTRA_BIN="+built.Palestra(t), "DEBUGINFOD_URLS=")
	l.expectText(built.Start(t, gdb).Finish(0).Out(), "return beyond == 12345", "$1 = 0")
}

// optionsAgent fails at once, and says which options it was sent.
const optionsAgent = `read start; echo "$start" | grep -o '"options":{[^}]*}' | tr -d '"' >&2; exit 1`

func TestAFolderTakesOptionsEverywhere(t *testing.T) {
	slow(t)
	l := lab{t, files{
		"hw/ab/bot":          "#!/bin/sh\n" + optionsAgent,
		"hw/assignment.yaml": "game: knights\ncases: [{points: 1, opponents: ['./ab:depth=4']}]",
		"cup.yaml":           "game: knights\nagents: ['./hw/ab:depth=2', './hw/ab:depth=3']",
	}.write(t)}
	l.expectText(l.run("play knights hw/ab:depth=1,wide=yes random").Out(), "options:{depth:1,wide:yes}")
	l.expectText(l.start("assignment check hw --agent random").Finish(1).Log(), "options:{depth:4}")

	l.run("tournament run cup.yaml --trust")
	l.expectText(l.run("match list --json").Out(), `"ab:depth=2"`, "options:{depth:2}", "options:{depth:3}")
}

func TestATimeoutSaysThatAnAnswerWasNeverFlushed(t *testing.T) {
	slow(t)
	need.Program(t, "python3")
	const forgetful = `import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print('{"ready":{}}', flush=True)
    elif "observation" in message:
        print(json.dumps({"action": {"turn": 1, "knights": message["observation"]["knights"]["legal_moves"][0]}}))
`
	slowToAnswer := strings.Replace(forgetful, "        print(json", "        time.sleep(3); print(json", 1)
	for source, blamed := range map[string]bool{forgetful: true, slowToAnswer: false} {
		tb := newTable(t)
		agent := patient(tb.submit(files{"bot.py": source}.write(t)))
		agent.Clock.MoveSeconds = 1
		_, result := tb.play(knightsSpec(agent))
		if result.GetStatus() != "timeout" || strings.Contains(result.GetCause(), "never flushed") != blamed {
			t.Errorf("got %s: %s, for\n%s", result.GetStatus(), result.GetCause(), source)
		}
	}
}
