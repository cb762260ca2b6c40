package gradebook

import (
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/spreadsheet"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// moodleKey is a column by which Moodle's import finds a student.
type moodleKey struct {
	header string
	of     func(roster.Student) string
}

// moodleKeyOf returns a key that all of some students have, if there is one.
func moodleKeyOf(students []roster.Student) (moodleKey, bool) {
	for _, key := range []moodleKey{
		{header: "Email address", of: func(s roster.Student) string { return s.Email }},
		{header: "Username", of: func(s roster.Student) string { return s.Login }},
		{header: "ID number", of: func(s roster.Student) string { return s.Number }},
	} {
		if !slices.ContainsFunc(students, func(s roster.Student) bool { return key.of(s) == "" }) {
			return key, true
		}
	}
	return moodleKey{}, false
}

// MoodleKnows reports whether the format Moodle can be written for some students.
func MoodleKnows(students []roster.Student) bool {
	_, known := moodleKeyOf(students)
	return known
}

// moodleImport holds only what Moodle needs, since one unknown user or odd cell
// makes it refuse the whole file.
func (b Book) moodleImport() ([][]string, error) {
	marked := slices.DeleteFunc(slices.Clone(b.known()), func(r Row) bool { return r.Score == nil })
	var students []roster.Student
	for _, row := range marked {
		students = append(students, row.Student)
	}
	key, known := moodleKeyOf(students)
	if !known {
		return nil, errors.New("to import marks, Moodle needs an email, a username or an ID number " +
			"for every student: add one to the roster")
	}
	rows := [][]string{{key.header, b.Title, "Feedback"}}
	for _, row := range marked {
		rows = append(rows, []string{key.of(row.Student), row.outOf(row.MaxScore), html.EscapeString(row.Feedback)})
	}
	return rows, nil
}

// writeWorksheet guards every cell against being run as a formula, except the teacher's
// own comments. Moodle shows those as they are uploaded, so they must stay as typed.
func (b Book) writeWorksheet(w io.Writer) error {
	rows, err := b.worksheet()
	if err != nil {
		return err
	}
	comments, commented := b.Export.Column(roster.Feedback)
	for _, row := range rows {
		for column, cell := range row {
			if !commented || column != comments {
				row[column] = spreadsheet.Cell(cell)
			}
		}
	}
	return spreadsheet.WriteAsGiven(w, rows)
}

// worksheet is the Export with the grades and comments filled in.
func (b Book) worksheet() ([][]string, error) {
	if b.Export == nil || b.Export.Kind != roster.Worksheet {
		return nil, errors.New("this format fills in Moodle's own file: " +
			`choose "Download grading worksheet" in the assignment, and give that as the roster`)
	}
	grade, _ := b.Export.Column(roster.Grade)
	maxGrade, scaled := b.Export.Column(roster.MaxGrade)
	comments, commented := b.Export.Column(roster.Feedback)
	rows := [][]string{b.Export.Header()}
	for i, row := range b.exported() {
		cells := b.Export.Row(i)
		if cells == nil {
			continue
		}
		rows = append(rows, cells)
		maximum := row.MaxScore
		decimalComma := false
		if scaled {
			var ok bool
			maximum, ok = parseNumber(cells[maxGrade])
			if !ok {
				const format = "the worksheet's maximum grade for %s is %.40q: " +
					"set the assignment's grade type to Point, and download it again"
				return nil, fmt.Errorf(format, row.Student.Name, cells[maxGrade])
			}
			decimalComma = strings.Contains(cells[maxGrade], ",")
		}
		if commented && (row.Score != nil || row.Feedback != "") {
			cells[comments] = withComment(cells[comments], row.Feedback)
		}
		if row.Score == nil {
			continue
		}
		cells[grade] = row.outOf(maximum)
		if decimalComma {
			cells[grade] = strings.Replace(cells[grade], ".", ",", 1)
		}
	}
	return rows, nil
}

var ownComment = regexp.MustCompile(`\s*\[Autograder: [^\]]*\]`)

// withComment keeps what the teacher has written, but not an earlier mark's comment.
func withComment(cell, comment string) string {
	cell = ownComment.ReplaceAllString(cell, "")
	if comment == "" {
		return cell
	}
	// Moodle shows it as HTML.
	comment = html.EscapeString(strings.NewReplacer("[", "(", "]", ")").Replace(comment))
	own := spreadsheet.Cell("[Autograder: " + comment + "]")
	return strings.TrimSpace(cell + " " + own)
}

// parseNumber reads a number above 0 whose last point or comma is the decimal mark.
func parseNumber(text string) (float64, bool) {
	whole, fraction := strings.TrimSpace(text), ""
	if mark := strings.LastIndexAny(whole, ".,"); mark >= 0 {
		whole, fraction = whole[:mark], whole[mark+1:]
	}
	x, err := strconv.ParseFloat(strings.NewReplacer(".", "", ",", "").Replace(whole)+"."+fraction, 64)
	return x, err == nil && x > 0
}
