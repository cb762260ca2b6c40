//go:build unix

package submissions_test

import (
	"crypto/rand"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// script is an agent that says ready, and runs some shell on its first observation.
func script(onTurn string) files {
	return files{"mi agente.sh": "#!/bin/sh\r\nread l\r\necho '{\"ready\":{}}'\r\nread l\r\n" + onTurn + "\r\n"}
}

func asController(shell string) files {
	return files{"agent.yaml": "run: sh c.sh\nprotocol: controller", "c.sh": shell}
}

// child leaves a process running, under a name that is replaced for each test.
const child = `sh -c 'sleep 100; true MARK' & `

var failures = map[string]struct {
	files              files
	tool               string
	hasty              bool // it gets little time, since it never answers
	ownOnly            bool // a sandbox keeps its pipes open
	status, cause, log string
}{
	"C++ compile error": {
		files: files{"año 2.cpp": "int main() {\n  return missing;\n}"}, tool: "g++",
		status: "build_failed", cause: "it did not compile: año 2.cpp:2:10: error:", log: "return missing;",
	},
	"Java compile error": {
		files: files{"Bot.java": "class Bot { static void main(String[] a) { int x = \"\"; } }"}, tool: "javac",
		status: "build_failed", cause: "Bot.java:1: error: incompatible types", log: "1 error",
	},
	"failed build command": {
		files:  files{"agent.yaml": "build: seq 100000; echo the real reason; exit 2\nrun: ./a"},
		status: "build_failed", cause: "its build failed: the real reason", log: "100000\nthe real reason",
	},
	"endless build": {
		files: files{"agent.yaml": "build: " + child + "sleep 100\nrun: ./a"}, hasty: true,
		status: "build_failed", cause: "took longer than the limit of 1s",
	},
	"segfault": {
		files: files{"a.cpp": `extern "C" long write(int, const void*, unsigned long);
			int main() { write(1, "{\"ready\":{}}\n", 13); write(2, "so far\n", 7); *(volatile int*)0 = 1; }`}, tool: "g++",
		status: "crashed", cause: "segmentation fault", log: "so far",
	},
	"Python exception": {
		files: files{
			"mi ñandú.py": "# \xf1\ninput()\nprint('{\"ready\":{}}', flush=True)\ninput()\n1 / 0",
		},
		tool:   "python3",
		status: "crashed",
		cause:  "status 1; its last output was: ZeroDivisionError",
		log:    `File "mi ñandú.py", line 5`,
	},
	"JavaScript exception": {
		files: files{"a.js": "null.x"}, tool: "node",
		status: "no_start", cause: "its last output was: TypeError", log: "a.js:1",
	},
	"Java exception": {
		files: files{
			"src/Bot.java": "\ufeffpackage mine;\npublic class Bot { public static void main(String[] a) { throw new Error(\"año\"); } }",
		},
		tool:   "javac",
		status: "no_start",
		cause:  "java.lang.Error: a",
		log:    "at mine.Bot.main(Bot.java:2)",
	},
	"Go panic": {
		files: files{"bot.go": "package main\nfunc main() { var p *int; *p = 1 }"}, tool: "go",
		status: "no_start", cause: "its last output was: panic: runtime error", log: "bot.go:2",
	},
	"missing program":     {files: files{"agent.yaml": "run: ./nothing"}, status: "no_start", cause: "not found"},
	"missing interpreter": {files: files{"bot": "#!/no/such/shell\n"}, status: "no_start", cause: "not found"},
	"endless loop": {
		files: script(child + "while :; do :; done"), hasty: true,
		status: "timeout", cause: "no action came",
	},
	"endless text":   {files: script("yes hello"), status: "illegal", cause: "print to stderr", log: "hello\nhello"},
	"endless line":   {files: script("yes | tr -d '\\n'"), status: "limit", cause: "limit of 4 MiB"},
	"endless blanks": {files: script("yes ''"), hasty: true, status: "timeout"},
	"endless log": {
		files: script("while :; do echo a long line of no interest >&2; done"), hasty: true,
		status: "timeout", log: "of no interest",
	},
	"child holds the pipes": {
		files:  script(child + "echo bye >&2; exit 3"),
		status: "crashed",
		cause:  "status 3; its last output was: bye",
	},
	"closed stdout": {
		files:   script("exec >&-; " + child + "wait"),
		ownOnly: true,
		status:  "crashed",
		cause:   "it closed its stdout",
	},
	"wrong field": {
		files:  script(`yes '{"action":{"turn":1,"move":1}}'`),
		status: "illegal", cause: `unknown field "move" in action`,
	},
	"controller segfault": {
		files:  asController(child + "kill -SEGV $$"),
		status: "crashed",
		cause:  "segmentation fault",
	},
	"controller loop":  {files: asController(child + "echo hmm; sleep 100"), hasty: true, status: "timeout"},
	"controller flood": {files: asController("yes"), status: "limit", cause: "limit of 4 MiB", log: "y\ny"},
	"controller is illegal": {
		files:  asController(`echo '{"knight_id": 100, "knight_movement": 0}'`),
		status: "illegal", cause: "100 messages were rejected",
	},
}

func TestFailures(t *testing.T) {
	slow(t)
	need.Program(t, "pgrep")
	for name, c := range failures {
		for _, way := range []string{"own", "submitted"} {
			if c.ownOnly && way != "own" {
				continue
			}
			t.Run(name+"/"+way, func(t *testing.T) {
				t.Parallel()
				if c.tool != "" {
					need.Program(t, c.tool)
				}
				mark, marked := rand.Text(), files{}
				for name, text := range c.files {
					marked[name] = strings.ReplaceAll(text, "MARK", mark)
				}
				tb := newTable(t)
				s := patient(marked.write(t))
				if way == "submitted" {
					s.Agent = tb.submit(s.GetAgent())
				}
				if c.hasty {
					s.Clock.MoveSeconds, s.Limits = 1, &matchv1.Limits{BuildSeconds: 1}
				}
				_, result := tb.play(knightsSpec(s))
				expect(t, result, c.status, c.cause, c.log)
				if len(result.GetLog()) > 20<<10 {
					t.Errorf("a log of %d bytes", len(result.GetLog()))
				}
				awaitNoProcess(t, mark)
			})
		}
	}
}

// awaitNoProcess allows for the moment between a kill and the process's end.
func awaitNoProcess(t *testing.T, mark string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); exec.Command("pgrep", "-f", mark).Run() == nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a process was left running")
		}
	}
}

func TestAMissingRuntimeIsOurError(t *testing.T) {
	folder := files{"agent.js": ""}.write(t)
	t.Setenv("PATH", t.TempDir())
	tb := newTable(t)
	for _, spec := range []string{folder, tb.submit(folder)} {
		record, err := tb.Play(t.Context(), knightsSpec(patient(spec)), nil)
		if err == nil || !strings.Contains(err.Error(), "apt install nodejs") {
			t.Errorf("got %v and %v", record, err)
		}
	}
}

func TestDamagedFilesAreOurError(t *testing.T) {
	tb := newTable(t)
	one, other := tb.submit(script("").write(t)), tb.submit(script("exit").write(t))
	tb.bundles[strings.TrimPrefix(one, "files:")] = tb.bundles[strings.TrimPrefix(other, "files:")]
	record, err := tb.Play(t.Context(), knightsSpec(patient(one)), nil)
	if err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v and %v", record, err)
	}
}

func TestSubmittedBinariesAreIgnored(t *testing.T) {
	binary, err := os.ReadFile(need.Program(t, "sh"))
	if err != nil {
		t.Fatal(err)
	}
	tb := newTable(t)
	_, result := tb.play(
		knightsSpec(patient(tb.submit(files{"agent.yaml": "run: ./bot -c 'exit 7'", "bot": string(binary)}.write(t)))),
	)
	expect(t, result, "no_start", "not found", "")
}

func TestEachMatchHasAFolderOfItsOwn(t *testing.T) {
	folder := files{"agent.yaml": "build: echo built >> notes\nrun: echo ran >> notes; cat notes >&2"}.write(t)
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	tb := newTable(t)
	for range 2 {
		if _, result := tb.play(knightsSpec(patient(folder))); result.GetLog() != "built\nran\n" {
			t.Errorf("it found %q", result.GetLog())
		}
	}
	left, _ := os.ReadDir(scratch)
	if own, _ := os.ReadDir(folder); len(left) != 0 || len(own) != 1 {
		t.Errorf("%v is left behind, and the agent's own folder has %v", left, own)
	}
}
