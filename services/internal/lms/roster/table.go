package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// headerDepth is how many rows may stand above the header.
const headerDepth = 20

type row struct {
	line  int
	cells []string
}

type table struct {
	header row
	rows   []row
}

// findTable returns the table under whichever separator and row give the header
// with the most known columns.
func findTable(text string, given map[Field]string) (table, map[Field]int, error) {
	if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "ÐÏ\x11à") {
		return table{}, nil, errors.New("this is a spreadsheet's own format: save it as CSV")
	}
	if err := textfile.Check(text); err != nil {
		return table{}, nil, err
	}
	known, err := withHeaders(given)
	if err != nil {
		return table{}, nil, err
	}
	var columns map[Field]int
	var separator rune
	var headerAt int
	for _, candidate := range ",;\t|:" {
		top, _ := readRows(text, candidate, headerDepth)
		for i, row := range top {
			found := recognise(row.cells, known)
			if identifies(found) && len(found) > len(columns) {
				columns = found
				separator = candidate
				headerAt = i
			}
		}
	}
	if columns == nil {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		return table{}, nil, fmt.Errorf("no header names a column of students, and the first line is %.80q: "+
			"add a header such as name,email, or say which column is which, as in --column email=HEADER", first)
	}
	for _, field := range slices.Sorted(maps.Keys(given)) {
		if !has(columns, field) {
			const format = "the header has no column %.80q, which was given for %s"
			return table{}, nil, fmt.Errorf(format, given[field], field)
		}
	}
	rows, err := readRows(text, separator, -1)
	if err != nil {
		return table{}, nil, err
	}
	t := table{header: rows[headerAt], rows: rows[headerAt+1:]}
	return t, columns, t.check(columns, separator)
}

// check refuses a row whose cells are not under their headers, since it would be misread.
func (t table) check(columns map[Field]int, separator rune) error {
	for _, row := range t.rows {
		if extra := row.cells[min(len(row.cells), len(t.header.cells)):]; !blank(extra) {
			return fmt.Errorf("line %d has %d cells, and the header %d: put a cell that holds %q in quotes",
				row.line, len(row.cells), len(t.header.cells), separator)
		}
		for _, column := range columns {
			isComment := has(columns, Feedback) && column == columns[Feedback] // which may have several lines
			if isComment || column >= len(row.cells) {
				continue
			}
			if cell := row.cells[column]; strings.Contains(cell, "\n") && strings.ContainsRune(cell, separator) {
				return fmt.Errorf("line %d opens a quote that it does not close", row.line)
			}
		}
	}
	return nil
}

// readRows returns the rows that are not blank, up to a number unless that is -1.
func readRows(text string, separator rune, most int) ([]row, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	var rows []row
	for len(rows) != most {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		if !blank(cells) {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line: line, cells: cells})
		}
	}
	return rows, nil
}

func blank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
