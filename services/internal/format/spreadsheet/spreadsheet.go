// Package spreadsheet writes CSV in which no cell can run as a formula.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"io"
	"regexp"
	"unicode/utf8"
)

var (
	number = regexp.MustCompile(`^-?[0-9]+([.,][0-9]+)?$`)
	// A spreadsheet that is set to split at semicolons or tabs begins a cell there too.
	formula = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+\-@＝＋－＠])`)
)

// Cell returns text with an apostrophe before anything that a spreadsheet would take
// for a formula. A number stays a number.
func Cell(text string) string {
	if number.MatchString(text) || text == "-" { // which is how Moodle writes "none"
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}

// Write writes rows as CSV, with every cell passed through Cell.
func Write(w io.Writer, rows [][]string) error {
	safe := make([][]string, len(rows))
	for i, row := range rows {
		for _, text := range row {
			safe[i] = append(safe[i], Cell(text))
		}
	}
	return WriteAsGiven(w, safe)
}

// WriteAsGiven is Write for rows whose cells have been made safe already.
//
// Excel reads a file as UTF-8 only if it begins with a byte order mark. The mark is left out
// of a file that is all ASCII, which needs none.
func WriteAsGiven(w io.Writer, rows [][]string) error {
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
		return err
	}
	text := file.String()
	if utf8.RuneCountInString(text) != len(text) {
		text = "\ufeff" + text
	}
	_, err := io.WriteString(w, text)
	return err
}
