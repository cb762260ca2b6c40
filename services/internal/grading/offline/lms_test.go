package offline_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
)

// expectMarks checks the marks in the folder called out.
func (d workspace) expectMarks(want map[string]string) {
	d.Helper()
	marks := d.marks("out")
	for student, mark := range want {
		if marks[student].String() != mark {
			d.Errorf("%s has %s (%s), want %s", student, marks[student], marks[student].Note, mark)
		}
	}
}

func (d workspace) reject(text string, unwanted ...string) {
	d.Helper()
	for _, words := range unwanted {
		if strings.Contains(text, words) {
			d.Errorf("%q is in:\n%.6000s", words, text)
		}
	}
}

// feedbackFolders unpacks the zip for Moodle, and returns its folders.
func (d workspace) feedbackFolders(out, into string) (folders []string) {
	d.unzip(out+"/moodle-feedback.zip", into)
	paths, _ := filepath.Glob(d.path(into + "/*"))
	for _, path := range paths {
		folders = append(folders, filepath.Base(path))
	}
	return folders
}

func TestMoodlesLateWorkAndDraftsAreListed(t *testing.T) {
	const comment = "- Good, but:\n- no tests;=2"
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml":                       shortBelkan,
		"all/Ana_1_assignsubmission_file/agent.py": python(t, 3),
		"all/Ben_2_assignsubmission_file/agent.py": python(t, 3),
		"all/Cai_3_assignsubmission_file/agent.py": python(t, 3),
		"sheet.csv": "Identifier,Full name,Status,Grade,Feedback comments\n" +
			"Participant 1,Ana,Submitted for grading - 3 days 2 hours late,,\n" +
			"Participant 2,Ben,Draft (not submitted),,\"" + comment + "\"\n" +
			"Participant 3,Cai,Submitted for grading - 5 mins late,,\n",
		"overrides.yaml": "students: [{student: Ben, late: 0}, {student: Cai, late: 0}]",
	})
	const grade = "grade p2 all --roster sheet.csv --out out"
	d.expect(d.palestra(grade), `Ana: Moodle says "3 days 2 hours late"`, "Ben: Moodle says that it is a draft")
	d.expectMarks(map[string]string{"Ana": "ok 40", "Ben": "ok 40", "Cai": "ok 40"})
	d.expect(d.read("out/moodle-worksheet.csv"), `,40,"`+comment+" [Autograder: ")

	said := d.palestra(grade + " --apply-late")
	d.expect(said, "it is a draft")
	d.reject(said, "Ana: Moodle")
	d.expectMarks(map[string]string{"Ana": "ok 24", "Ben": "ok 40", "Cai": "ok 36"})

	d.reject(d.palestra(grade+" --apply-late --overrides overrides.yaml"), "need you")
	d.expectMarks(map[string]string{"Ana": "ok 24", "Ben": "ok 40", "Cai": "ok 40"})
}

func TestMoodlesTeamsGetTheirOwnFolders(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml":                            shortBelkan,
		"all/Red team_7_assignsubmission_file/agent.py": python(t, 3),
		"all/Blue_8_assignsubmission_file_agent.py":     python(t, 0),
		// Ana's and Eva's numbers are those of teams.
		"sheet.csv": "Identifier,Full name,Group,Grade\nParticipant 8,Ana,Red team,\nParticipant 9,Ben,Red team,\n" +
			"Participant 10,Cai,Blue,\nParticipant 11,Dan,Blue,\nParticipant 7,Eva,Green,\n",
		"participants.csv": "Name,Email address,Groups\nAna,a@example.edu,\"Lab 1, Red team\"\nBen,b@example.edu,Red team\n" +
			"Cai,c@example.edu,\"Blue, Lab 1\"\nDan,d@example.edu,\"Blue, Lab 2\"\n",
		"overrides.yaml": "students:\n- {student: Ana, penalty: 50, reason: PRIVATE}\n" +
			"- {student: Blue, add: 5, reason: SHARED}\n- {student: Eva, score: 1}",
	})
	want := []string{"Blue_8_assignsubmission_file", "Red team_7_assignsubmission_file"}

	d.palestra("grade p2 all --roster participants.csv --out out")
	d.expectMarks(map[string]string{"Ana": "ok 40", "Ben": "ok 40", "Cai": "ok 0", "Dan": "ok 0"})
	if got := d.feedbackFolders("out", "first"); !slices.Equal(got, want) {
		t.Errorf("with the participants, the folders are %q", got)
	}

	d.expect(
		d.palestra("grade p2 all --roster sheet.csv --overrides overrides.yaml --out out"),
		"Eva: the report is not in",
	)
	if got := d.feedbackFolders("out", "second"); !slices.Equal(got, want) {
		t.Errorf("with the worksheet, the folders are %q", got)
	}
	blue, red := d.read("second/"+want[0]+"/report.html"), d.read("second/"+want[1]+"/report.html")
	d.expect(blue, "SHARED", ">5 / 40<")
	d.expect(red, "Red team, before each member", ">40 / 40<", `href="replay-`)
	d.reject(red, "PRIVATE")
	if replays, _ := filepath.Glob(d.path("second/Red*/replay-*")); len(replays) != 1 {
		t.Errorf("the team's replays are %q", replays)
	}
}

func TestCanvasGroupsWithResubmittedFiles(t *testing.T) {
	const uuid = "-5b0e7c1a-2f3d-4e6b-8a9c-0d1e2f3a4b5c"
	agent := python(t, 3, "import helper")
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml":                     shortBelkan,
		"all/red_101_501_agent-7.py":             agent,
		"all/red_101_502_helper-7.py":            "",
		"all/blue_103_503_agent" + uuid + ".py":  agent,
		"all/blue_103_504_helper" + uuid + ".py": "",
		"grades.csv": "Student,ID,SIS Login ID,Section,P2 (7)\n    Points Possible,,,,2.00\n" +
			"Ana,101,a,A,\nBen,102,b,A,\nCai,103,c,A,\nDan,104,d,A,\n",
		"groups.csv": "name,canvas_user_id,group_name\nAna,101,Red\nBen,102,Red\nCai,103,Blue\nDan,104,Blue\n",
	})
	const grade = "grade p2 all --out out"
	d.expect(d.palestra(grade+" --roster groups.csv"), "Give the gradebook's export too")
	d.expect(d.palestra(grade+" --roster grades.csv"), `Ana: the submission is named "red"`)
	d.reject(d.palestra(grade+" --roster groups.csv --roster grades.csv"), "need you")
	d.expect(
		d.read("out/canvas-import.csv"),
		"P2 (7)\n",
		",2\nAna,101,,a,A,2\nBen,102,,b,A,2\nCai,103,,c,A,2\nDan,104,,d,A,2\n",
	)
}

func TestAnUnreadableSubmissionIsToldWhyAndMainSettlesIt(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml":                      shortBelkan,
		"all/Ana_1_assignsubmission_file/old.py":  python(t, 0),
		"all/Ana_1_assignsubmission_file/v2/b.py": python(t, 3),
		"sheet.csv":  "Identifier,Full name,Grade,Feedback comments\nParticipant 1,Ana,,\n",
		"right.yaml": `students: [{student: Ana, main: v2\b.py}]`,
		"wrong.yaml": "students: [{student: Ana, main: b.py}]",
	})
	const grade, cause = "grade p2 all --roster sheet.csv --out out", "more than one program could be the agent"
	d.expect(d.palestra(grade), "`main:`")
	d.expectMarks(map[string]string{"Ana": "unreadable none"})
	d.feedbackFolders("out", "feedback")
	page := d.read("feedback/Ana_1_assignsubmission_file/report.html")
	d.expect(page, cause, "no mark")
	d.reject(page, "0 / 40")
	d.expect(d.read("out/moodle-worksheet.csv"), "Participant 1,Ana,,", cause)

	d.palestra(grade + " --overrides right.yaml")
	d.expectMarks(map[string]string{"Ana": "ok 40"})

	said, err := d.command(built.Palestra(t), strings.Fields(grade+" --overrides wrong.yaml")...).CombinedOutput()
	if err == nil {
		t.Error("a main that does not exist was accepted")
	}
	d.expect(string(said), `the overrides name its main, but there is no file "b.py"`, "v2/b.py")
	d.expectMarks(map[string]string{"Ana": "error none"})
}

func TestAFolderServesOneJobAtATime(t *testing.T) {
	out := t.TempDir()
	first, err := offline.OpenFolder(out)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := offline.OpenFolder(out); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("the second job got %v", err)
	}
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	next, err := offline.OpenFolder(out)
	if err != nil {
		t.Fatalf("after the first job ended: %v", err)
	}
	next.Close()
}
