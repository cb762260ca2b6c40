package gradebook_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// book gives the first of an export's students 85 of 100, and the second no mark.
func book(t *testing.T, export string) gradebook.Book {
	r, err := roster.Parse("export.csv", []byte(export), nil)
	if err != nil {
		t.Fatal(err)
	}
	return gradebook.Book{Title: "Final Score", Export: r, Rows: []gradebook.Row{
		{
			Student:  roster.Student{ID: "stranger", Name: "stranger"},
			Score:    new(50.0),
			MaxScore: 100,
			Status:   "unmatched",
		},
		{Student: r.Students[1], MaxScore: 100, Status: "missing"},
		{
			Student:  r.Students[0],
			Score:    new(85.0),
			MaxScore: 100,
			Status:   "ok",
			Feedback: "<b>: 85",
			Parts:    []gradebook.Part{{Name: "+Map", Score: 85}},
		},
	}}
}

// byteOrderMark begins every file that has accents, for Excel.
const byteOrderMark = "\ufeff"

func expect(t *testing.T, b gradebook.Book, format gradebook.Format, want string) {
	t.Helper()
	var got strings.Builder
	err := b.Write(&got, format)
	if cause, fails := strings.CutPrefix(want, "error: "); fails {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", format, err, cause)
		}
	} else if err != nil || got.String() != want {
		t.Errorf("%s: %v: got\n%s\nwant\n%s", format, err, &got, want)
	}
}

func TestPlainFormats(t *testing.T) {
	b := book(t, "name,email\n=cmd(),a@example.edu\nBea,b@example.edu\n")
	expect(t, b, gradebook.CSV, `student,score,max_score,status,id,email,team,note,'+Map
stranger,50,100,unmatched,stranger,,,,
Bea,,100,missing,b@example.edu,b@example.edu,,,
'=cmd(),85,100,ok,a@example.edu,a@example.edu,,,85
`)
	expect(t, b, gradebook.Moodle, "Email address,Final Score,Feedback\na@example.edu,85,&lt;b&gt;: 85\n")
	expect(t, b, gradebook.Worksheet, "error: Download grading worksheet")
	expect(t, book(t, "name\nAna\nBea\n"), gradebook.Moodle, "error: needs an email")

	var text strings.Builder
	var entries []map[string]any
	if err := b.Write(&text, gradebook.JSON); err != nil || json.Unmarshal([]byte(text.String()), &entries) != nil {
		t.Fatal(err, &text)
	}
	if score, listed := entries[1]["score"]; !listed || score != nil || entries[2]["student"] != "=cmd()" ||
		entries[2]["score"] != 85.0 {
		t.Errorf("got %v", entries)
	}
}

func TestWorksheetKeepsAllElseAndScalesTheGrade(t *testing.T) {
	b := book(
		t,
		"\uFEFFIdentificador;Nombre completo;Calificación;Calificación máxima;Última modificación (calificación);Comentarios de retroalimentación\n"+
			"Participante7;Ana;;10,00;-;[Autograder: 20] Mejor\nParticipante8;Bea;3,00;10,00;lunes, 2 de marzo;Bien\n",
	)
	expect(
		t,
		b,
		gradebook.Worksheet,
		byteOrderMark+`Identificador,Nombre completo,Calificación,Calificación máxima,Última modificación (calificación),Comentarios de retroalimentación
Participante7,Ana,"8,5","10,00",-,Mejor [Autograder: &lt;b&gt;: 85]
Participante8,Bea,"3,00","10,00","lunes, 2 de marzo",Bien
`,
	)
	expect(
		t,
		book(t, "Identifier,Grade,Maximum Grade\nParticipant 1,,\nParticipant 2,,\n"),
		gradebook.Worksheet,
		"error: grade type to Point",
	)
}

func TestCanvas(t *testing.T) {
	b := book(
		t,
		"Student,ID,SIS Login ID,Section,Agent (12),Current Score\n    Points Possible,,,,\"1,000.00\",(read only)\n"+
			"\"Pérez, Ana\",4021,aperez,A,,\nBea,4022,bea,A,7,\n",
	)
	const header = "Student,ID,SIS User ID,SIS Login ID,Section,"
	expect(
		t,
		b,
		gradebook.Canvas,
		byteOrderMark+header+"Final-Score\n\"    Points Possible\",,,,,100\n\"Pérez, Ana\",4021,,aperez,A,85\n",
	)
	b.Column = "agent"
	expect(
		t,
		b,
		gradebook.Canvas,
		byteOrderMark+header+"Agent (12)\n\"    Points Possible\",,,,,1000\n\"Pérez, Ana\",4021,,aperez,A,850\n",
	)
	b.Column = "Essay"
	expect(t, b, gradebook.Canvas, `error: it has "Agent (12)"`)

	const export = "Student,ID,Section,Final Score (12)\n,,,Manual\nPunkte,,,%s\nAna,1,A,\nBea,2,A,\n"
	expect(
		t,
		book(t, fmt.Sprintf(export, "20")),
		gradebook.Canvas,
		header+"Final Score (12)\n\"    Points Possible\",,,,,20\nAna,1,,,A,17\n",
	)
	expect(t, book(t, fmt.Sprintf(export, "#N/A")), gradebook.Canvas, `error: gives "#N/A" as the points possible`)
}

func TestAnExportFindsStudentsFromAnotherRoster(t *testing.T) {
	b := book(t, "Identifier,Email address,Grade\nParticipant 7,A@example.edu,\nParticipant 8,b@example.edu,\n")
	b.Rows[2].Student = roster.Student{ID: "ana", Email: "a@example.edu", Name: "Ana"}
	b.Rows[0].Student.Participant = "8" // in another assignment
	b.Rows = append(b.Rows[:1], b.Rows[2])
	b.Rows[0].Student.Email = "stranger@example.edu"
	expect(
		t,
		b,
		gradebook.Worksheet,
		"Identifier,Email address,Grade\nParticipant 7,A@example.edu,85\nParticipant 8,b@example.edu,\n",
	)
}

func TestACanvasFileWithNoIDsSaysSo(t *testing.T) {
	plain := book(t, "name,email\nAna,a@example.edu\nBea,b@example.edu\n")
	got := plain.Warning(gradebook.Canvas)
	if !strings.HasPrefix(got, "1 student has no id that Canvas knows, such as a@") {
		t.Errorf("got %q", got)
	}
	canvas := book(t, "Student,ID,Section\nAna,1,A\nBea,2,A\n")
	if got := canvas.Warning(gradebook.Canvas) + plain.Warning(gradebook.CSV); got != "" {
		t.Errorf("got %q, want no warning", got)
	}
}
