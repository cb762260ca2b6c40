package gradebook

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

var (
	// canvasColumn is the header of an assignment: its title and its id.
	canvasColumn = regexp.MustCompile(`^(.*) \([0-9]+\)\s*$`)
	// canvasTotal is a header that Canvas takes for a total of its own, and drops.
	canvasTotal = regexp.MustCompile(`(Current|Final) (Score|Points|Grade)`)
)

func (b Book) canvasImport() ([][]string, error) {
	header, most, err := b.canvasAssignment()
	if err != nil {
		return nil, err
	}
	for _, row := range b.Rows {
		most = cmp.Or(most, row.MaxScore)
	}
	rows := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", header},
		{"    Points Possible", "", "", "", "", number(most)},
	}
	for _, row := range b.known() {
		if s := row.Student; row.Score != nil { // an empty cell would erase a mark
			rows = append(rows, []string{s.Name, s.CanvasID, s.Number, s.Login, s.Section, row.outOf(most)})
		}
	}
	return rows, nil
}

// Warning says what the LMS will not accept in the book's file of some format, or nothing.
func (b Book) Warning(format Format) string {
	if format != Canvas {
		return ""
	}
	var unknown []string
	for _, row := range b.known() {
		if s := row.Student; row.Score != nil && cmp.Or(s.CanvasID, s.Number, s.Login) == "" {
			unknown = append(unknown, s.ID)
		}
	}
	if unknown == nil {
		return ""
	}
	return fmt.Sprintf("%s no id that Canvas knows, such as %s, so Canvas may not match their marks. "+
		"Export the gradebook from Canvas, and give that file as the roster",
		english.Plural(len(unknown), "student has", "students have"), unknown[0])
}

// canvasAssignment returns the header to write, and its points if Canvas has it already.
func (b Book) canvasAssignment() (header string, most float64, err error) {
	wanted := cmp.Or(b.Column, b.Title)
	if b.Export == nil {
		return canvasTotal.ReplaceAllString(wanted, "$1-$2"), 0, nil
	}
	var others []string
	for i, header := range b.Export.Header() {
		parts := canvasColumn.FindStringSubmatch(roster.Fold(header))
		if parts == nil {
			continue
		}
		if slices.Contains(parts, roster.Fold(wanted)) {
			most, err := b.pointsPossible(i)
			return header, most, err
		}
		others = append(others, fmt.Sprintf("%.80q", header))
	}
	if b.Column != "" {
		list := cmp.Or(strings.Join(others, ", "), "none")
		return "", 0, fmt.Errorf("the Canvas export has no assignment %.80q: it has %s", b.Column, list)
	}
	return canvasTotal.ReplaceAllString(wanted, "$1-$2"), 0, nil
}

// pointsPossible returns what a column of the Export is out of, or 0 if Canvas has not
// been told.
func (b Book) pointsPossible(column int) (float64, error) {
	row := b.Export.PointsPossible()
	if row == nil || strings.Trim(row[column], " 0.,") == "" {
		return 0, nil
	}
	most, ok := parseNumber(row[column])
	if !ok {
		return 0, fmt.Errorf("the Canvas export gives %.40q as the points possible of %.80q: export it again",
			row[column], b.Export.Header()[column])
	}
	return most, nil
}
