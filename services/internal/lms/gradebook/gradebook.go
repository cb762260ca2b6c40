// Package gradebook writes a class's marks as files for spreadsheets, scripts, Moodle
// and Canvas.
package gradebook

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/palestra-arena/palestra/services/internal/format/spreadsheet"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// Format is a kind of gradebook file.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSON      Format = "json"
	Moodle    Format = "moodle"           // for the gradebook's CSV import
	Worksheet Format = "moodle-worksheet" // needs the Book's Export
	Canvas    Format = "canvas"
)

// Book is the marks of one assignment.
type Book struct {
	Title string
	Rows  []Row
	// Export is the teacher's own export from Moodle or Canvas, or nil. With one, the
	// files for those hold its students, and marks are scaled to its maximum.
	Export *roster.Roster
	// Column is the header of the Canvas column to fill, if it is not the Title.
	Column string
}

// Row is one student's mark.
type Row struct {
	Student roster.Student
	// Score is nil where there is no mark, which is not a zero.
	Score    *float64
	MaxScore float64
	Status   string
	Note     string // for the teacher
	Feedback string // for the student
	Parts    []Part
	Report   string // where the student's report is
}

// Part is the points for one case.
type Part struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Write writes the book in a format.
func (b Book) Write(w io.Writer, format Format) error {
	var rows [][]string
	var err error
	switch format {
	case JSON:
		return b.writeJSON(w)
	case CSV:
		rows = b.table()
	case Moodle:
		rows, err = b.moodleImport()
	case Worksheet:
		return b.writeWorksheet(w)
	case Canvas:
		rows, err = b.canvasImport()
	default:
		err = fmt.Errorf("there is no gradebook format called %.40q: "+
			"use csv, json, moodle, moodle-worksheet or canvas", format)
	}
	if err != nil {
		return err
	}
	return spreadsheet.Write(w, rows)
}

func (b Book) table() [][]string {
	var parts []string
	for _, row := range b.Rows {
		for _, part := range row.Parts {
			if !slices.Contains(parts, part.Name) {
				parts = append(parts, part.Name)
			}
		}
	}
	header := []string{"student", "score", "max_score", "status", "id", "email", "team", "note"}
	rows := [][]string{slices.Concat(header, parts)}
	for _, row := range b.Rows {
		points := make([]string, len(parts))
		for _, part := range row.Parts {
			points[slices.Index(parts, part.Name)] = number(part.Score)
		}
		s := row.Student
		cells := []string{
			s.Name, row.outOf(row.MaxScore), number(row.MaxScore), row.Status, s.ID, s.Email, s.Team, row.Note,
		}
		rows = append(rows, slices.Concat(cells, points))
	}
	return rows
}

func (b Book) writeJSON(w io.Writer) error {
	type entry struct {
		Student  string   `json:"student"`
		Score    *float64 `json:"score"`
		MaxScore float64  `json:"max_score"`
		Status   string   `json:"status"`
		ID       string   `json:"id"`
		Email    string   `json:"email,omitempty"`
		Team     string   `json:"team,omitempty"`
		Note     string   `json:"note,omitempty"`
		Report   string   `json:"report,omitempty"`
		Cases    []Part   `json:"cases,omitempty"`
	}
	entries := make([]entry, len(b.Rows))
	for i, r := range b.Rows {
		entries[i] = entry{
			Student:  r.Student.Name,
			Score:    r.Score,
			MaxScore: r.MaxScore,
			Status:   r.Status,
			ID:       r.Student.ID,
			Email:    r.Student.Email,
			Team:     r.Student.Team,
			Note:     r.Note,
			Report:   r.Report,
			Cases:    r.Parts,
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(entries)
}

// outOf returns the row's mark scaled to a maximum, or nothing if it has none.
func (r Row) outOf(most float64) string {
	switch {
	case r.Score == nil:
		return ""
	case r.MaxScore == most || r.MaxScore == 0:
		return number(*r.Score)
	}
	return number(*r.Score / r.MaxScore * most)
}

func number(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }

// exported returns the row of each student in the Export, or an empty one. The rows
// may come from another roster, so they are matched by any identifier that only one row has.
func (b Book) exported() []Row {
	const several = -1
	keys := func(s roster.Student) (keys []string) {
		for kind, id := range []string{s.ID, s.Email, s.Login, s.Number, s.CanvasID} {
			if id != "" {
				keys = append(keys, fmt.Sprint(kind, " ", roster.Fold(id)))
			}
		}
		return keys
	}
	rowOf := map[string]int{}
	for i, row := range b.Rows {
		for _, key := range keys(row.Student) {
			if _, taken := rowOf[key]; taken {
				rowOf[key] = several
			} else {
				rowOf[key] = i
			}
		}
	}
	rows := make([]Row, len(b.Export.Students))
	for i, student := range b.Export.Students {
		for _, key := range keys(student) {
			if at, ok := rowOf[key]; ok && at != several {
				rows[i] = b.Rows[at]
				break
			}
		}
		rows[i].Student = student
	}
	return rows
}

// known returns the rows of the students whom the LMS knows, as far as can be told.
func (b Book) known() []Row {
	if b.Export == nil {
		return b.Rows
	}
	return b.exported()
}
