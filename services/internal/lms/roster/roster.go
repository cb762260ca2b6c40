// Package roster reads a class list as people save it: a plain CSV file, or an export
// from Moodle or Canvas, in English or Spanish.
package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// The limits of a roster.
const (
	MaxBytes    = 16 << 20
	MaxStudents = 20_000

	maxCellBytes = 200
	maxGroups    = 100 // of one student
)

// Kind is where a roster comes from.
type Kind string

// The kinds of roster.
const (
	Plain     Kind = "plain"            // also Moodle's participants and gradebook
	Worksheet Kind = "moodle-worksheet" // Moodle's offline grading worksheet
	Canvas    Kind = "canvas"           // Canvas's gradebook or group roster
)

// Student is one row of a roster. Any field except ID and Name may be empty.
type Student struct {
	// ID is unique in the roster: the first of the fields below, in their order,
	// that the student has.
	ID          string `json:"id"`
	Email       string `json:"email,omitempty"`
	Login       string `json:"login,omitempty"`
	Number      string `json:"number,omitempty"` // the institution's
	CanvasID    string `json:"canvas_id,omitempty"`
	Participant string `json:"participant,omitempty"` // Moodle's number, for one assignment
	Name        string `json:"name"`

	Section string `json:"section,omitempty"`
	Team    string `json:"team,omitempty"`
}

// Roster is a class list, with the table that it came from.
type Roster struct {
	Kind     Kind
	Students []Student

	name    string
	table   table
	columns map[Field]int
	rowOf   []int      // by student
	teams   [][]string // by student
}

// Read is Parse for a file.
func Read(path string, headers map[Field]string) (*Roster, error) {
	text, err := textfile.Read(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, []byte(text), headers)
}

// Parse reads a roster, which errors call name. Headers, which may be nil, gives the
// headers of columns that would not be recognised.
func Parse(name string, data []byte, headers map[Field]string) (*Roster, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s is too big: the limit is %d bytes", name, MaxBytes)
	}
	r := &Roster{name: name}
	var err error
	r.table, r.columns, err = findTable(textfile.Decode(data), headers)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r.Kind = kindOf(r.columns)
	if err := r.readStudents(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}

func kindOf(columns map[Field]int) Kind {
	if has(columns, Identifier) {
		return Worksheet
	} else if has(columns, CanvasID) {
		return Canvas
	}
	return Plain
}

func (r *Roster) readStudents() error {
	lineOf := map[string]int{}
	for i, row := range r.table.rows {
		student, ok := r.student(row.cells)
		if !ok {
			continue
		}
		key := Fold(student.ID)
		if first, twice := lineOf[key]; twice {
			return fmt.Errorf("lines %d and %d are both for %q: "+
				"remove one, or add a column of emails that tells them apart", first, row.line, student.ID)
		}
		if len(r.Students) == MaxStudents {
			return fmt.Errorf("it has more than the limit of %d students", MaxStudents)
		}
		lineOf[key] = row.line
		r.Students = append(r.Students, student)
		r.rowOf = append(r.rowOf, i)
		r.teams = append(r.teams, r.teamsIn(row.cells))
	}
	if len(r.Students) == 0 {
		return fmt.Errorf("there are no students under the header on line %d", r.table.header.line)
	}
	return nil
}

// student returns the student in a row, if it has one.
func (r *Roster) student(cells []string) (Student, bool) {
	cell := func(f Field) string {
		return strings.Join(strings.Fields(plain.Line(r.cell(cells, f), maxCellBytes)), " ")
	}
	s := Student{
		Email:       cell(Email),
		Login:       cell(Login),
		Number:      wholeNumber(cell(Number)),
		CanvasID:    wholeNumber(cell(CanvasID)),
		Participant: strings.TrimLeftFunc(cell(Identifier), func(r rune) bool { return r < '0' || r > '9' }),
		Name:        cmp.Or(cell(FullName), strings.TrimSpace(cell(FirstName)+" "+cell(LastName))),
		Section:     cell(Section),
		Team:        cell(Team),
	}
	s.ID = cmp.Or(s.Email, s.Login, s.Number, s.CanvasID, s.Participant, s.Name)
	s.Name = cmp.Or(s.Name, cell(Identifier), s.ID)
	repeatedHeader := slices.Equal(cells, r.table.header.cells)
	ruleOrTotal := slices.Contains([]string{"", "total", "average", "mean", "promedio", "media"}, headerKey(s.ID))
	canvasInfo := r.Kind == Canvas && s.CanvasID == "" // such as the row "Points Possible"
	return s, !repeatedHeader && !ruleOrTotal && !canvasInfo
}

// teamsIn returns the names by which a submission may mean a row's team. Moodle's list of
// participants has all of a student's groups in one cell, as in "Lab 1, Red team".
func (r *Roster) teamsIn(cells []string) []string {
	cell := strings.TrimSpace(r.cell(cells, Team))
	switch header := headerKey(r.cell(r.table.header.cells, Team)); {
	case cell == "":
		return nil
	case (header == "groups" || header == "grupos") && strings.Contains(cell, ","):
		return append(strings.SplitN(cell, ",", maxGroups), cell)
	}
	return []string{cell}
}

// InSeveralGroups returns how many students have more than one group, so that the roster
// alone does not say which is their team.
func (r *Roster) InSeveralGroups() (count int) {
	for _, teams := range r.teams {
		if len(teams) > 1 {
			count++
		}
	}
	return count
}

// wholeNumber returns an id without the ".0" that a spreadsheet may have given it.
func wholeNumber(id string) string {
	if digits, cut := strings.CutSuffix(id, ".0"); cut && strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return id
}

func (r *Roster) cell(cells []string, f Field) string {
	if column, ok := r.columns[f]; ok && column < len(cells) {
		return cells[column]
	}
	return ""
}

// Header returns the cells of the header row.
func (r *Roster) Header() []string { return slices.Clone(r.table.header.cells) }

// Column returns where a field is in a row.
func (r *Roster) Column(f Field) (column int, ok bool) {
	column, ok = r.columns[f]
	return column, ok
}

// Row returns the cells of the student with an index, one for each of the header's.
// It returns nil for a student who came from another of ReadAll's files.
func (r *Roster) Row(student int) []string {
	if r.rowOf[student] == noRow {
		return nil
	}
	return r.padded(r.table.rows[r.rowOf[student]].cells)
}

// PointsPossible returns the row in which Canvas gives each column's points, or nil.
func (r *Roster) PointsPossible() []string {
	// Its label is in the teacher's language, and the row of posting policies has none.
	for _, row := range slices.Backward(r.table.rows[:r.rowOf[0]]) {
		if !blank([]string{r.cell(row.cells, FullName), r.cell(row.cells, LastName)}) {
			return r.padded(row.cells)
		}
	}
	return nil
}

func (r *Roster) padded(cells []string) []string {
	row := make([]string, len(r.table.header.cells))
	copy(row, cells)
	return row
}
