package e2e_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// BenchmarkGradeOneSubmission compares the CPU time of `palestra grade` on the course's cases with
// what the submission itself needs, and with the course's engine. PALESTRA_SUBMISSION names the
// submission's folder, and PALESTRA_COURSE_ENGINE the engine, built with that submission.
func BenchmarkGradeOneSubmission(b *testing.B) {
	submission, engine := os.Getenv("PALESTRA_SUBMISSION"), os.Getenv("PALESTRA_COURSE_ENGINE")
	if submission == "" || engine == "" {
		b.Skip("set PALESTRA_SUBMISSION and PALESTRA_COURSE_ENGINE to run this benchmark")
	}
	palestra := built.Palestra(b)
	folder, cases := writeCourseAssignment(b)

	// A class shares one build of the interface, so another submission pays for it.
	warmUp := b.TempDir()
	cpuSeconds(b, warmUp, palestra, "agent", "init", "cpp", "belkanita", "class/starter")
	cpuSeconds(b, warmUp, palestra, "play", "belkanita", "class/starter", "--sandbox", "--set", "steps=1")

	class := b.TempDir()
	if err := os.CopyFS(filepath.Join(class, "student"), os.DirFS(submission)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		b.Setenv("PALESTRA_CACHE", copyOf(b, os.Getenv("PALESTRA_CACHE")))
		graded, marks := cpuSeconds(b, folder, palestra, "grade", ".", class, "--as", "class", "--out", b.TempDir())
		b.Log(marks)
		building := compileSeconds(b, submission)
		played, thinking := playInEngine(b, engine, folder, cases)

		b.ReportMetric(graded, "palestra-s")
		b.ReportMetric(building, "building-s")
		b.ReportMetric(thinking, "thinking-s")
		b.ReportMetric(played, "engine-s")
		b.ReportMetric(100*(graded/(building+thinking)-1), "added-%")
	}
}

// writeCourseAssignment returns an assignment with a case for each level, and its command lines.
func writeCourseAssignment(b *testing.B) (folder string, lines []string) {
	folder = copyOf(b, corpus.Whole(b, "belkanita/maps"))
	file, err := os.Open(corpus.Whole(b, "belkanita/cases.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		b.Fatal(err)
	}
	text := []byte("game: belkanita\nlimits: {stall: 300s}\ncases:\n")
	for level := range 7 {
		text = append(text, "- points: 1\n  target: {success: 1}\n  matches:\n"...)
		for _, row := range rows {
			if id, args := row[0], row[len(row)-1]; strings.HasPrefix(id, fmt.Sprint(level, ".")) {
				text = fmt.Appendf(text, "  - settings: {args: %s}\n", args)
				lines = append(lines, args)
			}
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "assignment.yaml"), text, 0o644); err != nil {
		b.Fatal(err)
	}
	return folder, lines
}

func copyOf(b *testing.B, folder string) string {
	copied := b.TempDir()
	if err := os.CopyFS(copied, os.DirFS(folder)); err != nil {
		b.Fatal(err)
	}
	return copied
}

// compileSeconds returns the time to compile a submission's own two files, as the course does.
func compileSeconds(b *testing.B, submission string) float64 {
	headers := filepath.Join(built.Root(), "games", "belkanita", "interface")
	seconds, _ := cpuSeconds(b, b.TempDir(), need.Program(b, "g++"), "-std=c++17", "-pthread", "-fopenmp", "-w", "-c",
		"-I", headers, filepath.Join(submission, "ingeniero.cpp"), filepath.Join(submission, "tecnico.cpp"))
	return seconds
}

var thinkingLine = regexp.MustCompile(`(?m)^Tiempo: ([\d.e-]+)s$`)

// playInEngine returns the engine's time for some cases, and the agents' part of it. From level 4
// on the engine does not print that part, so there it is taken to be the whole.
func playInEngine(b *testing.B, engine, folder string, cases []string) (whole, thinking float64) {
	for _, args := range cases {
		seconds, output := cpuSeconds(b, folder, engine, strings.Fields(args)...)
		whole += seconds
		if match := thinkingLine.FindStringSubmatch(output); match != nil {
			seconds, _ = strconv.ParseFloat(match[1], 64) // the pattern allows only a number
		}
		thinking += seconds
	}
	return whole, thinking
}

// cpuSeconds runs a program in a folder. It returns the CPU time of the program and of all that it
// started, and what it printed.
func cpuSeconds(b *testing.B, folder, program string, args ...string) (float64, string) {
	cmd := exec.Command(program, args...)
	cmd.Dir = folder
	output, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%q: %v\n%.2000s", cmd.Args, err, output)
	}
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), string(output)
}
