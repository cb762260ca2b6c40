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
			if found := recognise(row.cells, known); identifies(found) && len(found) > len(columns) {
				columns, separator, headerAt = found, candidate, i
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
			return table{}, nil, fmt.Errorf("the header has no column %.80q, which was given for %s", given[field], field)
		}
	}
	rows, err := readRows(text, separator, -1)
	if err != nil {
		return table{}, nil, err
	}
	t := table{rows[headerAt], rows[headerAt+1:]}
	return t, columns, t.check(columns, separator)
}

// check refuses a row whose cells have slipped, since it would be misread.
func (t table) check(columns map[Field]int, separator rune) error {
	for _, row := range t.rows {
		if extra := row.cells[min(len(row.cells), len(t.header.cells)):]; !blank(extra) {
			return fmt.Errorf("line %d has %d cells, and the header %d: put a cell that holds %q in quotes",
				row.line, len(row.cells), len(t.header.cells), separator)
		}
		for _, column := range columns {
			if column < len(row.cells) && strings.Contains(row.cells[column], "\n") && strings.ContainsRune(row.cells[column], separator) &&
				(!has(columns, Feedback) || column != columns[Feedback]) {
				return fmt.Errorf("line %d opens a quote that it does not close", row.line)
			}
		}
	}
	return nil
}

// readRows returns the rows that are not blank, up to a number unless that is -1.
func readRows(text string, separator rune, most int) ([]row, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	var rows []row
	for len(rows) != most {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		if line, _ := reader.FieldPos(0); !blank(cells) {
			rows = append(rows, row{line, cells})
		}
	}
	return rows, nil
}

func blank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
