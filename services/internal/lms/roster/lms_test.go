package roster_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

func submissionWith(t *testing.T, status string) (roster.Submission, error) {
	t.Helper()
	list, err := roster.Parse("w.csv", []byte("Identifier,Grade,Status\nParticipant 1,,\""+status+"\"\n"), nil)
	if err != nil {
		return roster.Submission{}, err
	}
	return list.Submission(0), nil
}

func TestMoodlesStatus(t *testing.T) {
	const over = time.Second // since Moodle rounds down
	for status, want := range map[string]roster.Submission{
		"Submitted for grading - Graded":                            {},
		"No submission - Assignment is overdue by: 3 days 2 hours":  {},
		"Submitted - Extension granted until: 5 May 2026, 10:00 AM": {},
		"Draft (not submitted)":                                     {Draft: true},
		"Borrador (no enviado) - 5 segundos después":                {Draft: true, Late: "5 segundos después", LateBy: 5 * time.Second},
		"Submitted for grading - 3 days 2 hours late - Graded":      {Late: "3 days 2 hours late", LateBy: 74*time.Hour + over},
		"Submitted for grading - 1 day late":                        {Late: "1 day late", LateBy: 24*time.Hour + over},
		"Submitted for grading – 15 mins late":                      {Late: "15 mins late", LateBy: 15 * time.Minute},
		"Enviado para calificar - 2 días 1 hora después":            {Late: "2 días 1 hora después", LateBy: 49*time.Hour + over},
		"Zur Bewertung abgegeben - 2 Tage später":                   {Late: "2 Tage später"},
	} {
		if got, err := submissionWith(t, status); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", status, got, err)
		}
	}
}

func FuzzMoodlesStatus(f *testing.F) {
	f.Add("Submitted - 9999 years 9999 days late")
	f.Fuzz(func(t *testing.T, status string) {
		if got, _ := submissionWith(t, status); got.LateBy < 0 || got.LateBy > 0 && got.Late == "" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestOnlyAColumnOfGroupsHoldsSeveral(t *testing.T) {
	for header, want := range map[string][]int{"Groups": {0, 1}, "Grupos": {0, 1}, "Team": {1}} {
		list, err := roster.Parse("r.csv", []byte("name,"+header+"\nAna,\"Lab 1, Red\"\nBen,Red\nCai,Lab 1\n"), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := list.Index().Team("red"); !slices.Equal(got, want) {
			t.Errorf("under %s, Red is %v", header, got)
		}
		if got := list.InSeveralGroups(); got != len(want)-1 {
			t.Errorf("under %s, %d are in several groups", header, got)
		}
	}
}

// readAll returns the students of some files, or else the error.
func readAll(t *testing.T, headers map[roster.Field]string, texts ...string) string {
	var paths []string
	for _, text := range texts {
		paths = append(paths, filepath.Join(t.TempDir(), "r.csv"))
		if err := os.WriteFile(paths[len(paths)-1], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	list, err := roster.ReadAll(paths, headers)
	if err != nil {
		return err.Error()
	}
	got := []string{list.Header()[0] + ":"}
	for _, s := range list.Students {
		got = append(got, fmt.Sprintf("%s/%s/%s", s.Name, s.Email, s.Team))
	}
	return strings.Join(got, " ")
}

func TestSeveralFilesMakeOneRoster(t *testing.T) {
	const (
		gradebook = "Student,ID,SIS Login ID,Section\nLi,1,a,A\nLi,2,b,A\n"
		groups    = "name,canvas_user_id,group_name\nLi,2,Blue\nLi,1,Red\n"
		emails    = "name,email\nAna Ruiz,a@example.edu\n"
	)
	courriel := map[roster.Field]string{roster.Email: "Courriel"}
	for _, c := range []struct{ got, want string }{
		{readAll(t, nil, gradebook, groups), "Student: Li//Red Li//Blue"},
		{readAll(t, nil, groups, gradebook), "Student: Li//Red Li//Blue"},
		{readAll(t, nil, emails, "name,team\nRuiz Ana,Red\nBen,Red\n"), "name: Ana Ruiz/a@example.edu/Red Ben//Red"},
		{readAll(t, nil, emails, "name,email\nAna Ruiz,b@example.edu\n"), "Ana Ruiz/a@example.edu/ Ana Ruiz/b@example.edu/"},
		{readAll(t, nil, gradebook, "name,team\nLi,Red\n"), `several students could be "Li"`},
		{readAll(t, courriel, "name,team\nAna,Red\n", "name,Courriel\nAna,a@example.edu\n"), "Ana/a@example.edu/Red"},
		{readAll(t, courriel, gradebook, groups), `no column "Courriel"`},
		{readAll(t, nil, gradebook, "nothing"), "no header names"},
	} {
		if !strings.Contains(c.got, c.want) {
			t.Errorf(" got %s\nwant %s", c.got, c.want)
		}
	}
}
