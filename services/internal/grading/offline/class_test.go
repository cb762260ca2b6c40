package offline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
	"github.com/palestra-arena/palestra/services/internal/grading/overrides"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// matched returns who gets which of some entries, each written as NAME#NUMBER.
func matched(t *testing.T, kind download.Kind, list, corrections string, entries ...string) string {
	work := &download.Download{Kind: kind}
	for _, written := range entries {
		name, number, _ := strings.Cut(written, "#")
		work.Entries = append(work.Entries, &download.Entry{Name: name, Number: number, Origins: []string{written}})
	}
	students, _ := roster.Parse("roster.csv", []byte(list), nil)
	path := filepath.Join(t.TempDir(), "overrides.yaml")
	if err := os.WriteFile(path, []byte(corrections), 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := overrides.Read(path, &assignment.Assignment{})
	if err != nil {
		t.Fatal(err)
	}
	class, err := NewClass(work, students, file)
	if err != nil {
		return strings.TrimPrefix(err.Error(), path)
	}
	var lines []string
	for _, p := range class.people {
		switch {
		case p.doubt != "":
			lines = append(lines, fmt.Sprintf("%s? %s", p.work.Origins[0], p.doubt))
		case p.work != nil:
			lines = append(lines, p.slug+"="+p.work.Origins[0])
		default:
			lines = append(lines, p.slug+"=")
		}
	}
	return strings.Join(lines, " | ")
}

func TestMatching(t *testing.T) {
	const (
		worksheet = "Identifier,Full name,Group,Grade\nParticipant 1,Li Wei,Red,\nParticipant 2,Li Wei,Red,\nParticipant 3,Ana Pérez,Blue,\n"
		canvas    = "name,canvas_user_id,group_name\nAna Pérez,11,Red 1\nBea Gil,12,Red 1\nEva Paz,13,\n"
		plain     = "name,email\nAna Pérez,ap@example.edu\nBea Gil,bg@example.edu\n"
	)
	for _, c := range []struct{ got, want string }{
		{matched(t, download.Moodle, worksheet, "", "Li Wei#2", "Participant#3"), "Li-Wei= | Li-Wei-2=Li Wei#2 | Ana-Pérez=Participant#3"},
		// The team's number is also Ana's.
		{matched(t, download.Moodle, worksheet, "", "Red#3"), "Li-Wei=Red#3 | Li-Wei-2=Red#3 | Ana-Pérez="},
		// The worksheet is another assignment's.
		{matched(t, download.Moodle, worksheet, "", "Ana Perez#1", "Li Wei#3"),
			"Li-Wei= | Li-Wei-2= | Ana-Pérez=Ana Perez#1 | Li Wei#3? it could be Li Wei (1) or Li Wei (2)"},
		{matched(t, download.Canvas, canvas, "", "red1#12", "oldname#13"), "Ana-Pérez=red1#12 | Bea-Gil=red1#12 | Eva-Paz=oldname#13"},
		{matched(t, download.Canvas, plain, "", "pérezana#11"), "Ana-Pérez=pérezana#11 | Bea-Gil="},
		{matched(t, download.Class, plain, "", "ap", "perez_ana", "final"), "Ana-Pérez= | Bea-Gil= | " +
			"ap? it is one of several submissions by Ana Pérez | perez_ana? it is one of several submissions by Ana Pérez | final? nobody on the roster is called that"},
		{matched(t, download.Class, plain, "students: [{student: Bea Gil, submission: final}]\nignore: ap", "ap", "perez_ana", "final", "bg"),
			"Ana-Pérez=perez_ana | Bea-Gil=final"},
		{matched(t, download.Class, plain, "students: [{student: Ana, add: 1}]", "ap"), ":1:13: Ana: no student or team is called that: see the id column of grades.csv, and the roster"},
		{matched(t, download.Moodle, "", "", "Li#1", "li#2", "../..#3", "Palestra starters#4"),
			"Li-1=Li#1 | li-2=li#2 | student=../..#3 | student-Palestra-starters=Palestra starters#4"},
	} {
		if c.got != c.want {
			t.Errorf(" got %s\nwant %s", c.got, c.want)
		}
	}
}

func TestAdjustmentsApplyInOneOrderWhereverTheyAreWritten(t *testing.T) {
	list, err := roster.Parse("roster.csv", []byte("name,team\nAna,Red\nBea,Red\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	class, err := NewClass(
		&download.Download{Kind: download.Class},
		list,
		overrides.File{Students: []overrides.Override{
			{Who: "Ana", Adjustments: []grading.Adjustment{{Kind: grading.Set, Value: 75}}},
			{Who: "Bea", Adjustments: []grading.Adjustment{{Kind: grading.Add, Value: 10}}},
			{Who: "Red", Adjustments: []grading.Adjustment{{Kind: grading.Penalty, Value: 10}}},
		}},
	)
	if err != nil {
		t.Fatal(err)
	}
	earned := grading.Report{Cases: []grading.Case{{Score: 50, MaxScore: 100}}}
	for i, want := range []float64{75, 55} {
		p := class.people[i]
		got := mark.Compute(&assignment.Assignment{}, mark.Inputs{Report: &earned, Overrides: p.adjustments})
		if *got.Score != want {
			t.Errorf("%s gets %g, not %g", p.Name, *got.Score, want)
		}
	}
}

func TestLatenessIsChargedOnce(t *testing.T) {
	list, err := roster.Parse("roster.csv", []byte("name,team\nAna,Red\nBea,Red\nEva,Red\nLeo,\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	const day = 24 * time.Hour
	class, err := NewClass(
		&download.Download{Kind: download.Class},
		list,
		overrides.File{Students: []overrides.Override{
			{Who: "Ana", Late: new(0 * day)}, {Who: "Red", Late: new(2 * day)}, {Who: "Bea", Late: new(3 * day)},
		}},
	)
	if err != nil {
		t.Fatal(err)
	}
	class.SetLate(day)
	job := Job{Assignment: &assignment.Assignment{Late: late.Policy{PerDay: 10}}, Class: class}
	for i, want := range []float64{100, 70, 80, 90} {
		p := class.people[i]
		p.work = &work{report: &grading.Report{Cases: []grading.Case{{Score: 100, MaxScore: 100}}}}
		if report := job.markedReport(p); report.Score != want {
			t.Errorf("%s gets %g, not %g", p.Name, report.Score, want)
		}
	}
}
