//go:build unix

package submissions_test

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// newConfinedTable returns a table that puts folders in the sandbox, as `play --sandbox` does.
func newConfinedTable(t *testing.T, config sandbox.Config) *table {
	box := sandbox.New(config)
	if _, err := box.Level(); err != nil {
		need.Skip(t, "%v", err)
	}
	tb := &table{TB: t, bundles: map[string][]byte{}}
	tb.host = seat.NewHost(seat.Config{
		Games:        builtin.Catalog(),
		BuiltIns:     agentservice.BuiltIns(),
		InProcess:    true,
		Now:          time.Now,
		Log:          slog.New(slog.DiscardHandler),
		Sandbox:      box,
		SourceOnly:   true,
		ConfinePaths: true,
		Bundles:      func(_ context.Context, sum string) ([]byte, error) { return tb.bundles[sum], nil },
	})
	t.Cleanup(tb.host.Close)
	tb.Runner = runner.New(tb.host, time.Now, rand.Reader)
	return tb
}

func (tb *table) expectNoResult(agent, cause string) {
	tb.Helper()
	record, err := tb.Play(tb.Context(), knightsSpec(patient(agent)), nil)
	if err == nil {
		tb.Fatalf("it has the result %v", record.Result)
	}
	if !strings.Contains(err.Error(), cause) {
		tb.Errorf("got %v, want %q", err, cause)
	}
}

func TestAMissingProgramGivesNoResult(t *testing.T) {
	slow(t)
	need.Program(t, "make")
	for name, agent := range map[string]files{
		"build":        {"agent.yaml": "build: absentc -O main.x -o bot\nrun: ./bot"},
		"silent build": {"agent.yaml": "build: echo building; absentc main.x 2>/dev/null\nrun: ./bot"},
		"build script": {"agent.yaml": "build: sh b.sh\nrun: ./bot", "b.sh": "absentc main.x || exit 1"},
		"Makefile":     {"agent.yaml": "build: make\nrun: ./bot", "Makefile": "C = absentc\nbot:\n\t$(C) main.x\n"},
		"run":          {"agent.yaml": "run: absentc main.x"},
		"controller":   asController("exec absentc main.x"),
		"shebang":      {"bot": "#!/usr/bin/absentc\n"},
		"env shebang":  {"bot": "#!/usr/bin/env absentc\n"},
	} {
		t.Run(name, func(t *testing.T) {
			tb, folder := newTable(t), agent.write(t)
			tb.expectNoResult(folder, "absentc, which")
			tb.expectNoResult(tb.submit(folder), "absentc, which")
		})
	}
}

func TestSayingNotFoundExcusesNothing(t *testing.T) {
	slow(t)
	const plea = `echo "/bin/sh: 1: absentc: not found; absentc" >&2; exit 127`
	for name, c := range map[string]struct {
		agent  files
		status string
	}{
		"in a build":       {files{"agent.yaml": "build: sh b.sh\nrun: ./bot", "b.sh": plea}, "build_failed"},
		"at the start":     {files{"bot": "#!/bin/sh\n" + plea}, "no_start"},
		"of what is there": {files{"bot": "#!/bin/sh\nls; echo 'sh: ls: not found' >&2; exit 127"}, "no_start"},
		"of its own file":  {files{"agent.yaml": "build: touch mybot\nrun: mybot"}, "no_start"},
		"beside an optional program": {
			files{"agent.yaml": "build: if false; then absentc; fi; cat absent.h\nrun: ./bot"}, "build_failed",
		},
		"after a move": {
			asController(`[ -e moved ] && exec absentc; touch moved; echo '{"knight_id": 200, "knight_movement": 3}'`), "crashed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t)
			_, result := tb.play(knightsSpec(patient(tb.submit(c.agent.write(t)))))
			expect(t, result, c.status, "", "")
		})
	}
}

func TestACompilerPlaysOnceItIsSupplied(t *testing.T) {
	slow(t)
	for _, level := range []sandbox.Level{sandbox.Bubblewrap, sandbox.Landlock, sandbox.None} {
		t.Run(string(level), func(t *testing.T) {
			home := t.TempDir()
			supplied := toolchain.Dir(filepath.Join(home, "toolchain"))
			agent := files{"agent.yaml": "build: absentc\nrun: ./bot", "level": string(level)}.write(t)
			tb := newConfinedTable(t, sandbox.Config{Level: level, Toolchains: []toolchain.Dir{supplied}})
			if err := os.MkdirAll(supplied.Bin(), 0o755); err != nil {
				t.Fatal(err)
			}
			tb.expectNoResult(tb.submit(agent), "absentc, which")

			// The same cache is used, so the failed build must not have been kept.
			const compiler = "#!/bin/sh\nprintf '#!/bin/sh\\necho compiled >&2' > bot; chmod +x bot; touch \"$0.mark\"; true"
			if err := os.WriteFile(filepath.Join(supplied.Bin(), "absentc"), []byte(compiler), 0o755); err != nil {
				t.Fatal(err)
			}
			_, result := tb.play(knightsSpec(patient(tb.submit(agent))))
			expect(t, result, "no_start", "compiled", "")
			_, err := os.Stat(filepath.Join(supplied.Bin(), "absentc.mark"))
			if (err == nil) != (level == sandbox.None) {
				t.Errorf("whether a build could write to the toolchain: %t", err == nil)
			}
		})
	}
}

func TestRustBuildsInTheSandbox(t *testing.T) {
	slow(t)
	folder, err := exec.Command(need.Program(t, "rustc"), "--print", "sysroot").Output()
	if err != nil {
		t.Fatal(err)
	}
	rust := toolchain.Dir(strings.TrimSpace(string(folder)))
	tb := newConfinedTable(t, sandbox.Config{Toolchains: []toolchain.Dir{rust}})
	agent := files{
		"agent.yaml": "build: rustc main.rs\nrun: ./main",
		"main.rs":    `fn main() { eprintln!("from {}", "Rust"); }`,
	}
	_, result := tb.play(knightsSpec(patient(agent.write(t))))
	expect(t, result, "no_start", "from Rust", "")
}

func TestAFailureOnAnOldRuntimeGivesNoResult(t *testing.T) {
	// Each of these says that it is old, and runs an agent as a shell script.
	bin := filepath.Join(t.TempDir(), "bin")
	if err := os.Mkdir(bin, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, script := range map[string]string{
		"node": `[ "$1" = -p ] && exec printf '12.22.9\n%s\n' "$0"; exec /bin/sh "$@"`,
		"g++":  `[ "$1" = -dumpversion ] && exec echo 4.8.5; echo "error: no such standard"; exit 1`,
	} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	tb := newTable(t)
	tb.expectNoResult(
		tb.submit(files{"a.js": "exit 1"}.write(t)),
		"node is version 12.22.9, and the SDK needs 18 or later",
	)
	tb.expectNoResult(tb.submit(files{"a.cpp": "int main() {}"}.write(t)), "g++ is version 4.8.5")

	// An agent that the old runtime can run has a result.
	_, result := tb.play(knightsSpec(patient(tb.submit(files{"a.js": `echo '{"ready":{}}'; yes text`}.write(t)))))
	expect(t, result, "illegal", "", "")
}

func TestAModuleForANewerGoGivesNoResult(t *testing.T) {
	slow(t)
	need.Program(t, "go")
	module := files{"go.mod": "module bot\n\ngo 1.999.0\n", "main.go": "package main\nfunc main() {}"}
	newTable(t).expectNoResult(module.write(t), "go.mod asks for 1.999.0")
}

func TestTheSandboxAndAGraderTakeTheSameFiles(t *testing.T) {
	slow(t)
	library := files{
		"lib/Util.java": `package lib; public class Util { public static String name() { return "in a jar"; } }`,
	}.write(
		t,
	)
	for _, command := range [][]string{{need.Program(t, "javac"), "lib/Util.java"}, {need.Program(t, "jar"), "cf", "u.jar", "lib"}} {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = library
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	tb := newConfinedTable(t, sandbox.Config{})
	for cause, agent := range map[string]files{
		"in a jar": {
			"Bot.java":   "class Bot { public static void main(String[] a) { System.err.println(lib.Util.name()); } }",
			"libs/u.jar": read(filepath.Join(library, "u.jar")),
		},
		"not found": {"agent.yaml": "run: ./bot -c 'exit 7'", "bot": read(need.Program(t, "sh"))},
	} {
		folder := agent.write(t)
		for _, spec := range []string{folder, tb.submit(folder)} {
			_, result := tb.play(knightsSpec(patient(spec)))
			expect(t, result, "no_start", cause, "")
		}
	}
}

func TestACourseSubmissionsCrashShowsItsStack(t *testing.T) {
	slow(t)
	need.Program(t, "g++")
	need.Program(t, "addr2line")
	agent := files{"jugador.cpp": `#include "comportamientos/comportamiento.hpp"
void mirar(int* p) {
  *p = 1;
}
struct ComportamientoJugador : Comportamiento {
  using Comportamiento::Comportamiento;
  Action think(Sensores) {
    mirar(nullptr);
    return actIDLE;
  }
};`}.write(t)
	for _, level := range []sandbox.Level{sandbox.Bubblewrap, sandbox.Landlock, sandbox.None} {
		t.Run(string(level), func(t *testing.T) {
			_, result := newConfinedTable(
				t,
				sandbox.Config{Level: level},
			).play(belkanSpec(t, patient(agent), "valley30", 5))
			const stack = "  mirar(int*) at jugador.cpp:3\n  ComportamientoJugador::think(Sensores) at jugador.cpp:8\nIt crashed"
			expect(t, result, "crashed", "It crashed in mirar(int*) at jugador.cpp:3", stack)
			expect(t, result, "crashed", "segmentation fault", "")
		})
	}
}
