package conformance

import (
	"encoding/csv"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func TestConformance(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the program in other processes")
	}
	need.Program(t, "python3")
	for _, s := range subjects() {
		t.Run(s.game, func(t *testing.T) {
			t.Parallel()
			w := workspace{t: t, folder: t.TempDir()}
			for agent := range s.moves {
				w.write("class/"+agent+"/agent.py", s.source(agent))
				w.write("homework/"+agent+".py", s.source(agent))
			}
			for name, text := range s.assignment() {
				w.write("homework/"+name, text)
			}

			s.play(w)
			s.verify(w)
			s.exportReplay(w)
			s.grade(w)
			address, adminFlags := w.serve()
			s.runTournament(w, adminFlags)
			s.hostCourse(w, address, adminFlags)
		})
	}
}

// play plays one match, which it records in match.jsonl, and then a series.
func (s subject) play(w workspace) {
	command := "play " + s.game + " --set rounds=4 --move-time 30s"
	for _, agent := range s.entrants {
		command += fmt.Sprintf(" %s=./class/%[1]s", agent)
	}
	summary := w.run("%s --record match.jsonl", command)
	for _, line := range s.summary {
		if !strings.Contains(summary, line) {
			w.t.Errorf("the summary lacks %q:\n%s", line, summary)
		}
	}
	series := w.run("%s --games 6", command)
	if !regexp.MustCompile(s.series).MatchString(series) {
		w.t.Errorf("the series has no row like %q:\n%s", s.series, series)
	}
}

// verify replays the record, and then one whose first move is changed.
func (s subject) verify(w workspace) {
	type verdict struct {
		Verified bool
		Step     int
		Match    struct {
			Steps int
			Seats []struct{ Metrics map[string]float64 }
		}
	}
	got := decode[verdict](w.t, w.run("replay verify match.jsonl --json"))
	if !got.Verified || got.Match.Steps != s.steps || !maps.Equal(got.Match.Seats[0].Metrics, s.metrics) {
		w.t.Errorf("the record verifies as %+v", got)
	}

	before, after, _ := strings.Cut(w.read("match.jsonl"), `"move":`)
	otherMove := "1"
	if after[0] == '1' {
		otherMove = "2"
	}
	w.write("changed.jsonl", before+`"move":`+otherMove+after[1:])
	got = decode[verdict](w.t, w.start("replay verify changed.jsonl --json").Finish(1).Out())
	if got.Verified || got.Step != 1 {
		w.t.Errorf("a changed record verifies as %+v", got)
	}
}

// exportReplay opens the record's page in a browser, at its last step.
func (s subject) exportReplay(w workspace) {
	w.run("replay export match.jsonl --html match.html")
	tab := chromium.Tab(w.t)
	tab.Open("file://" + filepath.Join(w.folder, "match.html"))
	tab.Until(fmt.Sprintf(`document.getElementById("scrubber")?.max === "%d"`, s.steps))
	tab.Press(kb.End)
	tab.Until(fmt.Sprintf(`document.getElementById("step").valueAsNumber === %d`, s.steps))
	if note := tab.Text("#note"); note != "<b>turn 4</b>" {
		w.t.Errorf("the page shows the last note as %q", note)
	}
}

func (s subject) grade(w workspace) {
	w.run("grade homework class --as class --out marks")
	s.expectMarks(w.t, "offline", w.read("marks/grades.json"))
}

func (s subject) expectMarks(t *testing.T, where, gradebook string) {
	t.Helper()
	type row struct {
		Student string
		Score   float64
	}
	marks := map[string]float64{}
	for _, r := range decode[[]row](t, gradebook) {
		marks[r.Student] = r.Score
	}
	if !maps.Equal(marks, s.marks) {
		t.Errorf("the %s marks are %v, want %v:\n%s", where, marks, s.marks, gradebook)
	}
}

func (s subject) runTournament(w workspace, adminFlags string) {
	w.write("cup.yaml", "game: "+s.game+"\nsettings: {rounds: 4}\nmove_time: 30s\nagents: ./class\n")
	type standings struct {
		Standings []struct{ Agent string }
	}
	var order []string
	for _, row := range decode[standings](w.t, w.run("tournament run cup.yaml --json %s", adminFlags)).Standings {
		order = append(order, row.Agent)
	}
	if !slices.Equal(order, s.standings) {
		w.t.Errorf("the standings are %v, want %v", order, s.standings)
	}
}

// hostCourse has each student submit to a course, and exports the marks after its tournament.
func (s subject) hostCourse(w workspace, address, adminFlags string) {
	roster := "name,email\n"
	for student := range s.marks {
		roster += fmt.Sprintf("%s,%[1]s@example.edu\n", student)
	}
	w.write("roster.csv", roster)
	w.run("course create ai --zone UTC %s", adminFlags)
	w.run("course roster ai roster.csv %s", adminFlags)
	w.run("course tokens ai --out tokens.csv %s", adminFlags)
	w.run("course publish ai lab ./homework --due 2999-01-01 %s", adminFlags)

	tokens, err := csv.NewReader(strings.NewReader(w.read("tokens.csv"))).ReadAll()
	if err != nil {
		w.t.Fatal(err)
	}
	tokenColumn := slices.Index(tokens[0], "token")
	for _, row := range tokens[1:] {
		w.run("submit class/%s --server %s --token %s", row[0], address, row[tokenColumn])
	}

	// The class tournament is played after the due time.
	w.run("course publish ai lab --due %s %s", time.Now().Format(time.RFC3339Nano), adminFlags)
	w.run("course marks ai lab --wait %s", adminFlags)
	w.run("course export ai lab --format json --out hosted.json %s", adminFlags)
	s.expectMarks(w.t, "hosted", w.read("hosted.json"))
}
