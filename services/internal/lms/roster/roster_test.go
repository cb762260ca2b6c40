package roster_test

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

const clean = "First name,Last name,Email address,Groups\nAna,Pérez Núñez,ana@example.edu,Red\n=cmd(),<script>,b@example.edu,\n"

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	text, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestEveryWayOfSavingGivesTheSameStudents(t *testing.T) {
	want := []roster.Student{
		{ID: "ana@example.edu", Email: "ana@example.edu", Name: "Ana Pérez Núñez", Team: "Red"},
		{ID: "b@example.edu", Email: "b@example.edu", Name: "=cmd() <script>"},
	}
	_, rows, _ := strings.Cut(clean, "\n")
	spanish := "Nombre,Apellido(s),Dirección de correo,Grupos\n" + rows
	for name, text := range map[string]string{
		"clean":           clean,
		"spanish":         spanish,
		"semicolons":      strings.ReplaceAll(spanish, ",", ";"),
		"tabs":            strings.ReplaceAll(clean, ",", "\t"),
		"spaces":          strings.ReplaceAll(clean, ",", " , "),
		"bom and crlf":    "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"windows-1252":    encoded(t, charmap.Windows1252, spanish),
		"utf-16":          encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), spanish),
		"title":           "Class list, autumn\nName\n\n" + clean,
		"excel's hint":    "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"empty rows":      strings.ReplaceAll(clean, "\n", "\n,,,\n\n"),
		"capitals":        "FIRST NAME,SURNAME,E-MAIL,GROUP\n" + rows,
		"extra separator": strings.ReplaceAll(clean, "\n", ",\n"),
		"total and rule":  clean + "-----,,,\nTotal,,,\n",
		"header again":    clean + "First name,Last name,Email address,Groups\n",
		"decimal commas": "Nombre;Apellidos;Correo;Grupo;Tarea:P1 (Real)\n" +
			"Ana;Pérez Núñez;ana@example.edu;Red;7,50\n=cmd();<script>;b@example.edu;;10,00\n",
	} {
		if r, err := roster.Parse("class.csv", []byte(text), nil); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !reflect.DeepEqual(r.Students, want) || r.Kind != roster.Plain {
			t.Errorf("%s: got %s %+v", name, r.Kind, r.Students)
		}
	}
}

func TestExportsOfMoodleAndCanvas(t *testing.T) {
	for _, c := range []struct {
		text string
		kind roster.Kind
		want roster.Student
	}{
		{"Identifier,Full name,Email address,Grade\nParticipant 71,Ana Pérez,a@example.edu,\n", roster.Worksheet,
			roster.Student{ID: "a@example.edu", Email: "a@example.edu", Participant: "71", Name: "Ana Pérez"}},
		{"Identificador,Estado,Calificación\nParticipante71,Enviado,\n", roster.Worksheet,
			roster.Student{ID: "71", Participant: "71", Name: "Participante71"}},
		{"Student,ID,SIS User ID,SIS Login ID,Section,P1 (12)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n\"Pérez, Ana\",4021,S1,aperez,A,\n", roster.Canvas,
			roster.Student{ID: "aperez", Login: "aperez", Number: "S1", CanvasID: "4021", Name: "Pérez, Ana", Section: "A"}},
		{"LastName,FirstName,ID,SIS Login ID,Section\nPérez,Ana,4021,aperez,A\n", roster.Canvas,
			roster.Student{ID: "aperez", Login: "aperez", CanvasID: "4021", Name: "Ana Pérez", Section: "A"}},
		{"name,canvas_user_id,user_id,login_id,sections,group_name\nAna Pérez,4021,S1,aperez,A,Red\n", roster.Canvas,
			roster.Student{ID: "aperez", Login: "aperez", Number: "S1", CanvasID: "4021", Name: "Ana Pérez", Section: "A", Team: "Red"}},
		{"Section,SIS Login ID,ID,Student\nA,aperez,4021.0,Ana\n", roster.Canvas,
			roster.Student{ID: "aperez", Login: "aperez", CanvasID: "4021", Name: "Ana", Section: "A"}},
		{"id,name\n007,Ana Pérez\n", roster.Plain, roster.Student{ID: "007", Number: "007", Name: "Ana Pérez"}},
		{"Nombre,Nombre de usuario\nAna,aperez\n", roster.Plain, roster.Student{ID: "aperez", Login: "aperez", Name: "Ana"}},
	} {
		if r, err := roster.Parse("export.csv", []byte(c.text), nil); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if r.Kind != c.kind || len(r.Students) != 1 || r.Students[0] != c.want {
			t.Errorf("%q: got %s %+v", c.text, r.Kind, r.Students)
		}
	}
}

func TestGivenHeaders(t *testing.T) {
	r, err := roster.Parse("klasse.csv", []byte("Vorname;Name;Post\nAna;Pérez;a@example.edu\n"),
		map[roster.Field]string{roster.FirstName: "Vorname", roster.LastName: "Name", roster.Email: "Post"})
	if want := (roster.Student{ID: "a@example.edu", Email: "a@example.edu", Name: "Ana Pérez"}); err != nil ||
		r.Students[0] != want {
		t.Errorf("got %+v, %v", r, err)
	}
	_, err = roster.Parse("class.csv", []byte(clean), map[roster.Field]string{roster.Email: "Post"})
	if err == nil || !strings.Contains(err.Error(), `no column "Post"`) {
		t.Errorf("got %v", err)
	}
}

func TestMistakesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "no header",
		"Ana,ana@example.edu\n":   `the first line is "Ana,ana@example.edu"`,
		"name,email\n":            "no students under the header on line 1",
		"PK\x03\x04xl/workbook":   "save it as CSV",
		"name\nAna\nBea\nana\n":   "lines 2 and 4",
		"name,email\nPérez, A,a@": "line 2 has 3 cells",
		"name,email\n\"Ana,a@example.edu\nBea,b@example.edu\n": "line 2 opens a quote",
	} {
		if _, err := roster.Parse("class.csv", []byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestIndex(t *testing.T) {
	index := roster.NewIndex([]roster.Student{
		{ID: "ap@example.edu", Email: "ap@example.edu", Name: "Pérez, Ana", Team: "Red 1"},
		{ID: "li1", Name: "Li Wei", Team: "Red 1"},
		{ID: "li2", Name: "Wei Li"},
	})
	for text, want := range map[string][]int{
		"AP@example.edu": {0}, "ap": {0}, "ana_perez": {0}, "Ana Pe\u0301rez": {0}, "pérezana": {0},
		"li2": {2}, "Li Wei": {1, 2}, "Ana": nil, "": nil, "__": nil,
	} {
		if got := index.Find(text); !reflect.DeepEqual(got, want) {
			t.Errorf("Find(%q) = %v, want %v", text, got, want)
		}
	}
	if got := index.Team("red1"); !reflect.DeepEqual(got, []int{0, 1}) {
		t.Errorf("the team is %v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("Student;ID;Section\n Points Possible;;\n\"a\nb\";1;x")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := roster.Parse("class.csv", []byte(text), nil)
		if err != nil {
			return
		}
		r.PointsPossible()
		for i, s := range r.Students {
			if s.ID == "" || s.Name == "" || len(r.Row(i)) != len(r.Header()) {
				t.Errorf("got %+v from the row %q", s, r.Row(i))
			}
		}
	})
}
