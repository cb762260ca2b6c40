package offline_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

func TestFromMoodlesZipToItsWorksheet(t *testing.T) {
	need.Program(t, "g++")
	const engine = "Bea Gil_2_assignsubmission_file/Belkan/"
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml": shortBelkan + "languages: [python, cpp]\n",
		"p2/hidden.yaml":     hiddenCase,
		"all.zip": zipped(t, map[string]string{
			"Ana P\x82rez_1_assignsubmission_file/p2.zip": zipped(t, map[string]string{
				"p2/Agent.PY": strings.ReplaceAll(
					python(t, 3),
					"\n",
					"\r\n",
				),
				"__MACOSX/p2/._Agent.PY": "x",
				"p2/memoria.pdf":         "%PDF",
			}),
			engine + "Comportamientos_Jugador/JUGADOR.cpp": fixture(t, "jugador.cpp"),
			engine + "Comportamientos_Jugador/jugador.hpp": fixture(t, "jugador.hpp"),
			engine + "src/main.cpp":                        "int main() {}",
			engine + "Belkan":                              "\x7fELF",
			"=cmd()_3_assignsubmission_file/agent.py":      python(t, 1, `sys.exit("<script>alert(1)</script>")`),
			"<script>_4_assignsubmission_file/agent.py":    python(t, 1),
			"Eva Paz_5_assignsubmission_file/p2.rar":       "Rar!",
			"Leo Mar_6_assignsubmission_file/agent.js":     `import { run } from "./palestra/index.js";`,
			"Stranger_9_assignsubmission_file/agent.py":    python(t, 2),
		}),
		"worksheet.csv": "\uFEFFIdentificador,Nombre completo,Calificación,Calificación máxima,Comentarios de retroalimentación\r\n" +
			"Participante1,Ana Pérez,,\"10,00\",\r\nParticipante2,Bea Gil,,\"10,00\",\r\nParticipante3,=cmd(),,\"10,00\",\r\nParticipante4,<script>,,\"10,00\",\r\n" +
			"Participante5,Eva Paz,,\"10,00\",\r\nParticipante6,Leo Mar,,\"10,00\",\r\nParticipante7,Max Sol,,\"10,00\",\r\n",
	})
	const grade = "grade p2 all.zip --roster worksheet.csv --out out"

	d.expect(
		d.palestra(grade),
		"7 submissions on 1 visible and 1 hidden case",
		"Matches played in this run: 10.",
		"Eva Paz: \"Eva Paz_5_assignsubmission_file\" has no mark",
		"Leo Mar: gets 0",
		"Max Sol: no submission",
		"Stranger: ",
	)
	d.expectMarks(map[string]string{
		"Ana Pérez": "ok 100",
		"Bea Gil":   "ok 3.67",
		"=cmd()":    "crashed 0",
		"<script>":  "ok 33.33",
		"Eva Paz":   "unreadable none",
		"Leo Mar":   "rejected 0",
		"Max Sol":   "missing none",
		"Stranger":  "unmatched 66.67",
	})
	d.expect(
		d.read("out/moodle-worksheet.csv"),
		"\nParticipante1,Ana Pérez,10,\"10,00\",[Autograder: Open: 40 of 40. Hidden case 1: 60 of 60]\n",
		"\nParticipante3,'=cmd(),0,",
		"\nParticipante5,Eva Paz,,\"10,00\",[Autograder: No match was played: in &#34;p2.rar&#34;",
	)
	d.expect(d.read("out/grades.csv"), "\n'=cmd(),0,100,crashed,")
	d.expect(d.read("out/reports/Bea-Gil/report.html"), "these were ignored: Belkan", `<a href="replay-`)
	for page, want := range map[string]string{
		"summary.html": ">&lt;script&gt;</a>", "reports/script/report.html": ">&lt;script&gt;</p>", "reports/cmd/report.html": "&lt;script&gt;alert(1)",
	} {
		text := d.read("out/" + page)
		ourScripts := strings.Count(d.read("out/reports/Leo-Mar/report.html"), "<script")
		if page == "summary.html" {
			ourScripts++ // It also has the script that sorts its table.
		}
		if !strings.Contains(text, want) || strings.Count(text, "<script") != ourScripts {
			t.Errorf("%s does not show %q as text", page, want)
		}
	}
	records, _ := filepath.Glob(d.path("out/records/*"))
	d.palestra("replay verify out/records/" + filepath.Base(records[0]))
	d.unzip("out/moodle-feedback.zip", "feedback")
	if folders, _ := filepath.Glob(d.path("feedback/*_assignsubmission_file/report.html")); len(folders) != 6 {
		t.Errorf("the feedback is %v", folders)
	}
	d.expect(d.read("feedback/Ana-Pérez_1_assignsubmission_file/report.html"), "Ana Pérez")
	if sources, _ := filepath.Glob(d.path("out/sources/Bea-Gil/*/*")); len(sources) != 2 {
		t.Errorf("of the engine's copy, the sources have %v", sources)
	}
	d.expect(
		d.read(
			"out/sources/palestra-starters/python/agent.py",
		)+d.read(
			"out/sources/palestra-built-in/belkan/classic/astar.go",
		),
		"BelkanAgent",
		"package classic",
	)

	d.write("fixed/agent.py", python(t, 3, "pass"))
	d.write("overrides.yaml", `students:
- {student: Ana Pérez, late: 26h}
- {student: Eva Paz, files: fixed}
- {student: Leo Mar, score: 50, reason: Agreed in class}
- {student: Max Sol, submission: Stranger}`)
	said := d.palestra(grade + " --overrides overrides.yaml")
	if strings.Contains(said, "need you") || !strings.Contains(said, "in this run: 2.") {
		t.Errorf("with the overrides, it says:\n%s", said)
	}
	d.expectMarks(
		map[string]string{
			"Ana Pérez": "ok 80",
			"Eva Paz":   "ok 100",
			"Leo Mar":   "rejected 50",
			"Max Sol":   "ok 66.67",
			"Stranger":  " none",
		},
	)
	if _, err := os.Stat(d.path("out/reports/Stranger")); err == nil {
		t.Error("the first run's report for Stranger is still there")
	}
}

// contents returns the names and texts of all files in a folder, with what replays hold packed.
func (d workspace) contents(folder string) string {
	var all strings.Builder
	packed := regexp.MustCompile(`H4sI[A-Za-z0-9+/=]+`)
	d.must(fs.WalkDir(os.DirFS(d.dir), folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "palestra" {
			return err
		}
		text := d.read(name)
		all.WriteString(name + "\n" + text)
		for _, encoded := range packed.FindAllString(text, -1) {
			data, err := base64.StdEncoding.DecodeString(encoded)
			d.must(err)
			unpacked, err := gzip.NewReader(bytes.NewReader(data))
			d.must(err)
			_, err = io.Copy(&all, unpacked)
			d.must(err)
		}
		return nil
	}))
	return all.String()
}

func TestCanariesInHiddenCasesReachNoStudent(t *testing.T) {
	terrain, _ := maps.Recipe{Style: "rooms", Size: 30}.FromSeed(7)
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml":                         shortBelkan,
		"p2/CANARY-MAP.map":                          terrain.Text(),
		"p2/CANARY-REF/agent.py":                     python(t, 3, "# CANARY-SOLUTION"),
		"p2/hidden.yaml":                             hiddenCase + "- {points: 9, maps: CANARY-MAP.map, seeds: 987654321, reference: ./CANARY-REF}\n",
		"class/Ana_1_assignsubmission_file/agent.py": python(t, 1),
		// It fails after it has seen and told something, so its cause and its log are shown.
		"class/Bea_2_assignsubmission_file/agent.py": python(
			t,
			1,
			"before.n = getattr(before, 'n', 0) + 1",
			"assert before.n < 3",
		),
		"worksheet.csv": "Identifier,Full name,Grade,Feedback comments\nParticipant 1,Ana,,\nParticipant 2,Bea,,\n",
	})
	a, err := assignment.Read(builtin.Catalog(), d.path("p2"))
	d.must(err)
	// What a match has that a student's agent may tell, or a replay hold.
	signsOf := func(c assignment.Case) []string {
		spec := c.Matches[0].For("")
		return []string{
			fmt.Sprint(spec.GetSeats()[0].GetSeed()),
			spec.GetBelkan().GetMapRows()[10],
			spec.GetBelkan().GetMapName(),
		}
	}
	canaries := append(
		signsOf(a.Cases[1]),
		"CANARY",
		"987654321",
		a.Cases[1].Matches[0].For("").GetBelkan().GetSecretKey(),
	)
	canaries = append(canaries, signsOf(a.Cases[2])...)

	d.palestra("grade p2 class --roster worksheet.csv --out out --format gradescope")
	d.write("students/worksheet.csv", d.read("out/moodle-worksheet.csv"))
	d.unzip("out/moodle-feedback.zip", "students/moodle")
	for _, format := range []string{"none", "gradescope", "classroom50", "junit"} {
		d.write(
			"students/"+format,
			d.palestra("grade p2 class/Bea_2_assignsubmission_file --hidden --out one --format "+format),
		)
	}
	d.palestra("assignment export p2 --students")
	d.unzip("students.zip", "students/handout")
	d.palestra("assignment export p2 --classroom50 --out students/classroom50-bundle")
	d.must(os.RemoveAll(d.path("one/staff")))
	for _, result := range []string{"results.json", "result.json", "junit.xml"} {
		d.write("students/"+result, d.read("one/"+result))
	}

	seen := d.contents("students") + d.contents("out/reports") + d.contents("one/reports")
	for _, canary := range canaries {
		if at := strings.Index(seen, canary); at >= 0 {
			t.Errorf("a student can see %q in: %s", canary, seen[max(0, at-200):at+len(canary)])
		}
	}
	// The search does find such things where they belong.
	d.expect(seen, signsOf(a.Cases[0])...)
	d.expect(d.contents("out/staff"), "CANARY-CASE", "CANARY-MAP", signsOf(a.Cases[1])[0])
}

func TestMarksAreTheSameTwiceOnAnyWorkersAndAfterAKill(t *testing.T) {
	const students, matches = 5, 5 * 4
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml": shortBelkan + "tournament: {points: 10, maps: [{size: 21}]}\n",
		"p2/hidden.yaml":     secret + "cases: [{points: 60, maps: [{size: 20}], seeds: [1, 2], reference: reactive}]",
	})
	for i := range students {
		d.write(
			fmt.Sprintf("class/student%d/agent.py", i),
			strings.Replace(python(t, i%4, fmt.Sprint("# ", i)), "SPREAD = 1", "SPREAD = 15", 1),
		)
	}
	d.palestra("grade p2 class --out alone --parallel 1")
	want := d.read("alone/grades.csv")
	marks := d.marks("alone")
	if *marks["student3"].Score <= *marks["student1"].Score ||
		marks["student0"].String() != marks["student4"].String() {
		t.Errorf("got %v", marks)
	}

	killed := d.command(built.Palestra(t), "grade", "p2", "class", "--out", "resumed", "--parallel", "2")
	d.must(killed.Start())
	saved := func() int {
		results, _ := filepath.Glob(d.path("resumed/.palestra-grading/*.result"))
		return len(results)
	}
	for deadline := time.Now().Add(5 * time.Minute); saved() < 5 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	d.must(killed.Process.Kill())
	_ = killed.Wait()
	left := matches + 2 - saved() // with the reference's
	if left == 0 || left == matches+2 {
		t.Fatalf("it was killed with %d matches left", left)
	}
	d.expect(d.palestra("grade p2 class --out resumed --parallel 4"), fmt.Sprintf("in this run: %d.", left))
	if got := d.read("resumed/grades.csv"); got != want {
		t.Errorf("after the kill:\n%s\nand without:\n%s", got, want)
	}
	d.expect(d.palestra("grade p2 class --out resumed"), "in this run: 0.")
}
