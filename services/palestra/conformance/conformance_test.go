package conformance

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/grading"
)

func TestConformance(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the program in other processes")
	}
	need.Program(t, "python3")
	for _, s := range subjects() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			w := workspace{t: t, folder: t.TempDir()}
			s.location = location{game: s.name, assigned: s.name}
			if s.install != nil {
				need.Long(t)
				s.location = s.install(w)
			}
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
			s.useHandout(w)
			if s.install != nil { // a local tournament differs only in how it finds such a game
				s.runTournament(w, "--data local")
			}
			server := w.serve()
			s.playOn(w, server)
			s.runTournament(w, server.adminFlags)
			s.hostCourse(w, server)
		})
	}
}

func (s subject) playCommand() string {
	words := []string{"play", s.game, "--set rounds=4 --move-time 30s"}
	for _, agent := range s.entrants {
		words = append(words, agent+"=./class/"+agent)
	}
	return strings.Join(words, " ")
}

// play plays one match, which it records in match.jsonl, and then a series.
func (s subject) play(w workspace) {
	command := s.playCommand()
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

// playOn has a worker play the match, and verifies the record that the server then gives.
func (s subject) playOn(w workspace, server server) {
	w.run("%s %s", s.playCommand(), server.adminFlags)
	w.run("match get 1 --record served.jsonl %s", server.adminFlags)
	s.expectVerified(w, "served.jsonl")
}

// verdict is what `replay verify` prints.
type verdict struct {
	Verified bool
	NotRun   string `json:"not_run"`
	Step     int
	Match    struct {
		Steps int
		Seats []struct{ Metrics map[string]float64 }
	}
}

func (s subject) expectVerified(w workspace, record string) {
	got := decode[verdict](w.t, w.run("replay verify %s --json %s", record, s.verifyFlags))
	replayed := got.Verified && got.NotRun == ""
	if !replayed || got.Match.Steps != s.steps || !maps.Equal(got.Match.Seats[0].Metrics, s.metrics) {
		w.t.Errorf("%s verifies as %+v", record, got)
	}
}

// verify replays the record, and then one whose first move is changed.
func (s subject) verify(w workspace) {
	s.expectVerified(w, "match.jsonl")

	before, after, _ := strings.Cut(w.read("match.jsonl"), `"move":`)
	otherMove := "1"
	if after[0] == '1' {
		otherMove = "2"
	}
	w.write("changed.jsonl", before+`"move":`+otherMove+after[1:])
	got := decode[verdict](w.t, w.start("replay verify changed.jsonl --json %s", s.verifyFlags).Finish(1).Out())
	if got.Verified || got.Step != 1 {
		w.t.Errorf("a changed record verifies as %+v", got)
	}
}

// exportReplay opens the record's page in a browser, at its last step.
func (s subject) exportReplay(w workspace) {
	w.run("replay export match.jsonl --html match.html")
	tab := chromium.Tab(w.t)
	tab.Open("file://" + filepath.Join(w.folder, "match.html"))
	s.goToLastStep(tab)
	if note := tab.Text("#note"); note != "<b>turn 4</b>" {
		w.t.Errorf("the page shows the last note as %q", note)
	}
	if s.lastFrame != "" && tab.Text("#frame-text") != s.lastFrame {
		w.t.Errorf("the page shows the last frame as %q", tab.Text("#frame-text"))
	}
}

func (s subject) goToLastStep(tab *browser.Tab) {
	tab.Until(fmt.Sprintf(`document.getElementById("scrubber")?.max === "%d"`, s.steps))
	tab.Press(kb.End)
	tab.Until(fmt.Sprintf(`document.getElementById("step").valueAsNumber === %d`, s.steps))
}

func (s subject) grade(w workspace) {
	w.run("grade homework class --as class --out marks")
	s.expectMarks(w.t, "offline", w.read("marks/grades.json"))
}

// useHandout checks the best agent as a student would, with nothing but the handout.
func (s subject) useHandout(w workspace) {
	w.run("assignment export homework --students")
	student := workspace{t: w.t, folder: w.t.TempDir()}
	student.unzip(filepath.Join(w.folder, "students.zip"))
	student.write("mine/agent.py", s.source("strong"))
	rows := decode[[]struct{ Score float64 }](w.t, student.run("grade assignment mine --json"))
	if len(rows) != 1 || rows[0].Score != 10 {
		w.t.Errorf("with the handout, the best agent gets %v", rows)
	}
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

func (s subject) runTournament(w workspace, flags string) {
	w.write("cup.yaml", "game: "+s.game+"\nsettings: {rounds: 4}\nmove_time: 30s\nagents: ./class\n")
	type standings struct {
		Standings []struct{ Agent string }
	}
	var order []string
	for _, row := range decode[standings](w.t, w.run("tournament run cup.yaml --json %s", flags)).Standings {
		order = append(order, row.Agent)
	}
	if !slices.Equal(order, s.standings) {
		w.t.Errorf("the standings are %v, want %v", order, s.standings)
	}
}

// hostCourse has each student submit to a course, and exports the marks after its tournament.
func (s subject) hostCourse(w workspace, server server) {
	tokens := server.createCourse(slices.Sorted(maps.Keys(s.marks))...)
	w.run("course publish ai lab ./homework --due 2999-01-01 %s", server.adminFlags)
	w.run("prune --older-than 0s %s", server.adminFlags) // which must leave the course all its files

	var best submission
	for student, token := range tokens {
		sent := decode[submission](w.t, w.run("submit class/%s --json %s", student, server.flags(token)))
		if student == "strong" {
			best = sent
		}
	}
	s.watchHostedReplay(w, server, tokens["strong"], best)

	// The class tournament is played after the due time.
	w.run("course publish ai lab --due %s %s", time.Now().Format(time.RFC3339Nano), server.adminFlags)
	w.run("course marks ai lab --wait %s", server.adminFlags)
	w.run("course export ai lab --format json --out hosted.json %s", server.adminFlags)
	s.expectMarks(w.t, "hosted", w.read("hosted.json"))
}

// submission is what `submit` prints.
type submission struct {
	ID     int
	Report grading.Report
}

// watchHostedReplay opens the replay of a submission's first match as its student.
func (s subject) watchHostedReplay(w workspace, server server, token string, sent submission) {
	tab := chromium.Tab(w.t)
	tab.Open(server.pages + "/sign-in#token=" + token)
	tab.Click("#sign-in.linked button")
	tab.Await("#assignments")
	tab.Open(fmt.Sprintf("%s/submissions/%d/replays/%s", server.pages, sent.ID, sent.Report.Cases[0].Matches[0].Key))
	s.goToLastStep(tab)
	// This match has other seats, so only the frame's words are the same.
	if words, _, _ := strings.Cut(s.lastFrame, "["); words != "" && !strings.HasPrefix(tab.Text("#frame-text"), words) {
		w.t.Errorf("the course's page shows the last frame as %q", tab.Text("#frame-text"))
	}
}
