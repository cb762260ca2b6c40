package e2e_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee"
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
		// The two run side by side, so that a busy machine slows both alike.
		out := b.TempDir()
		grading := exec.CommandContext(b.Context(), palestra, "grade", folder, class, "--as", "class", "--out", out)
		grading.Stderr = os.Stderr
		if err := grading.Start(); err != nil {
			b.Fatal(err)
		}
		building := compileSeconds(b, submission)
		played, endings := playInEngine(b, engine, folder, cases)
		if err := grading.Wait(); err != nil {
			b.Fatal(err)
		}
		graded := cpuTime(grading)
		thinking, steps := checkRecords(b, out, endings)

		b.ReportMetric(graded, "palestra-s")
		b.ReportMetric(building, "building-s")
		b.ReportMetric(thinking, "agents-s")
		b.ReportMetric(played, "engine-s")
		b.ReportMetric(float64(steps), "steps")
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
	text := []byte("game: belkanita\nlimits: {bank: 1h, stall: 1h, memory: 4GiB}\ncases:\n")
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

// playInEngine returns the engine's time for some command lines, and how it ends each.
func playInEngine(b *testing.B, engine, folder string, cases []string) (total float64, endings map[string]string) {
	endings = map[string]string{}
	for _, args := range cases {
		seconds, output := cpuSeconds(b, folder, engine, strings.Fields(args)...)
		total += seconds
		endings[args] = ending(output)
	}
	return total, endings
}

// ending returns a report from its verdict on, without its time.
func ending(report string) string {
	return secondsLine.ReplaceAllString(report[max(0, strings.LastIndex(report, "Nivel ")):], "")
}

// checkRecords compares the reports in a folder of marks with the engine's. It returns the CPU time
// of the submission's processes, and the steps of all matches.
func checkRecords(b *testing.B, folder string, endings map[string]string) (seconds float64, steps int) {
	paths, _ := filepath.Glob(filepath.Join(folder, "records", "*.gz"))
	if len(paths) != len(endings) {
		b.Errorf("there are %d records of %d cases", len(paths), len(endings))
	}
	for _, path := range paths {
		var record referee.Record
		if err := record.UnmarshalBinary([]byte(gunzip(b, path))); err != nil {
			b.Fatal(err)
		}
		seconds += record.Result.GetSeats()[0].GetCpuSeconds()
		steps += record.Len()
		args := record.Header.GetSpec().GetCustom().GetSettings().GetFields()["args"].GetStringValue()
		for _, last := range record.Steps(record.Len() - 1) {
			report := strings.ReplaceAll(last.GetState().GetReport(), game.ThinkSeconds, "0")
			if ending(report) != endings[args] {
				b.Logf("%s ends with\n%s\nand in the engine with\n%s", args, ending(report), endings[args])
			}
		}
	}
	return seconds, steps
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
	return cpuTime(cmd), string(output)
}

func cpuTime(ended *exec.Cmd) float64 {
	return (ended.ProcessState.UserTime() + ended.ProcessState.SystemTime()).Seconds()
}
