package e2e_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

const traceFolder = "../world/testdata"

// A trace is what the course's engine logged of one match.
type trace struct {
	name, args string
	// calls are C++ initialisers of the puppet's Call, and sheets are the rows that each role drew.
	calls  []string
	sheets map[string][]string
	// observations are the agents' lines without their actions. Report is what the engine printed.
	observations []string
	report       string
	// grids are the lines with the agents' last pipes and heights, if the agents saw those.
	grids []string
}

var (
	callLine = regexp.MustCompile(`^([it] .*) (\w+|-\d+)$`) // not "-", which is no call
	gridLine = regexp.MustCompile(`^(pipes|heights) [it]\b`)
)

// readTrace returns false for a trace that needs a mock clock, or in which no agent is called.
func readTrace(t *testing.T, path string) (trace, bool) {
	text := gunzip(t, path)
	tr := trace{name: filepath.Base(path), sheets: map[string][]string{}}
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		word, rest, _ := strings.Cut(line, " ")
		switch call := callLine.FindStringSubmatch(line); {
		case call != nil:
			tr.observations = append(tr.observations, call[1])
			tr.calls = append(tr.calls, call[2])
		case word == "args":
			tr.args = rest
		case word == "plan":
			tr.calls[len(tr.calls)-1] += ", {{" + strings.ReplaceAll(rest, " ", "}, {") + "}}"
		case word == "sheet":
			tr.sheets[rest[:1]] = append(tr.sheets[rest[:1]], `string("`+rest[2:]+`")`)
		case word == "out":
			tr.report += rest + "\n"
		case gridLine.MatchString(line):
			tr.grids = append(tr.grids, line)
		}
	}
	if len(tr.calls) == 0 || strings.Contains(text, "\ncpu ") {
		return tr, false
	}
	if slices.Contains([]string{"DIG", "RAISE", "INSTALL"}, tr.calls[len(tr.calls)-2]) {
		tr.grids = nil // the engineer's last action may have changed them
	}
	return tr, true
}

func gunzip(t testing.TB, path string) string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// writePuppet returns the folder of a submission that repeats the calls of some traces.
func writePuppet(t *testing.T, traces []trace) string {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/puppet")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "tecnico.cpp")
	code, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	code = append(code, "map<string, Script> scripts = {\n"...)
	for _, tr := range traces {
		code = fmt.Appendf(code, "{%q, {{{%s}}, {{%s}, {%s}}}},\n", tr.observations[0][2:],
			strings.Join(tr.calls, "}, {"), strings.Join(tr.sheets["i"], ", "), strings.Join(tr.sheets["t"], ", "))
	}
	if err := os.WriteFile(path, append(code, "};\n"...), 0o644); err != nil {
		t.Fatal(err)
	}
	return folder
}

// playReport plays a submission on a command line of the course, in the sandbox where there is one.
func playReport(t *testing.T, submission, args string, flags ...string) *built.Program {
	flags = append(flags, "--report", "--set", "args="+args)
	if runtime.GOOS == "linux" {
		flags = append(flags, "--sandbox")
	}
	cmd := exec.Command(built.Palestra(t), slices.Concat([]string{"play", "belkanita", submission}, flags)...)
	cmd.Dir = filepath.Join(traceFolder, "maps")
	return built.Start(t, cmd)
}

// printed returns the lines that the puppet printed with a first word, without its mark.
func printed(log, wordPattern string) (lines []string) {
	for _, match := range regexp.MustCompile(`@((?:`+wordPattern+`) .*)`).FindAllStringSubmatch(log, -1) {
		lines = append(lines, match[1])
	}
	return lines
}

func TestACourseSubmission(t *testing.T) {
	slow(t)
	paths, _ := filepath.Glob(filepath.Join(traceFolder, "traces", "*.trace.gz"))
	var traces []trace
	for _, path := range paths {
		if tr, ok := readTrace(t, path); ok {
			traces = append(traces, tr)
		}
	}
	if len(traces) < 30 {
		t.Fatalf("there are only %d traces", len(traces))
	}
	puppet := writePuppet(t, traces)

	t.Run("is told and reported as in the course's engine", func(t *testing.T) {
		for _, tr := range traces {
			compare(t, tr, playReport(t, puppet, tr.args).Finish(0))
		}
	})
	t.Run("draws from the engine's dice", func(t *testing.T) {
		// These are glibc's fifth to eighth numbers from the seed 1. The set-up has used four.
		log := playReport(t, puppet, "-m low12.map -i 5 7 1 -t 5 8 5 -O 5 8 -Tiempo 1").Finish(0).Log()
		if got := printed(log, "dice"); !slices.Equal(got, []string{"dice 1957747793 197", "dice 719885386 768"}) {
			t.Errorf("the constructors drew %q", got)
		}
	})
	t.Run("fails a case in which it crashes, hangs or exits", func(t *testing.T) {
		for energy, want := range map[int]string{1: "(crashed)", 2: "(timeout)", 3: "(crashed)"} {
			args := fmt.Sprint("-m low12.map -n 0 -Energia ", energy)
			bank := map[bool]string{true: "200ms", false: "60s"}[want == "(timeout)"]
			play := playReport(t, puppet, args, "--bank", bank).Finish(1)
			if play.Out() != "" || !strings.Contains(play.Log(), "failed "+want) {
				t.Errorf("%s: want no report, and a failure %s", args, want)
			}
		}
	})
}

var secondsLine = regexp.MustCompile(`(?m)^Tiempo: [\d.e-]+s$`)

func compare(t *testing.T, tr trace, play *built.Program) {
	t.Helper()
	if got := secondsLine.ReplaceAllString(play.Out(), "Tiempo: *s"); got != tr.report {
		t.Errorf("%s: the report is\n%s\nwant\n%s", tr.name, got, tr.report)
	}
	if got := printed(play.Log(), "i|t"); !slices.Equal(got, tr.observations) {
		t.Errorf("%s: the agents sensed\n%q\nwant\n%q", tr.name, got, tr.observations)
	}
	for _, want := range tr.grids {
		name := gridLine.FindString(want)
		lines := slices.DeleteFunc(printed(play.Log(), "pipes|heights"), func(line string) bool {
			return !strings.HasPrefix(line, name)
		})
		if got := lines[len(lines)-1]; got != want {
			t.Errorf("%s: got %q, want %q", tr.name, got, want)
		}
	}
	if wrong := printed(play.Log(), "tiempo"); wrong != nil {
		t.Errorf("%s: the time must be 0 in the first call and only there: %q", tr.name, wrong)
	}
}
