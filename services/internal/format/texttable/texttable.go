// Package texttable lays out tables as plain text, with their columns aligned.
package texttable

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/palestra-arena/palestra/internal/plain"
)

// MaxCellBytes is the length at which a cell is cut.
const MaxCellBytes = 400

// Render returns a heading and a row for each item. A cell may hold a user's text: it is
// reduced to one line with no control characters. An empty cell is shown as a dash.
func Render[T any](heading []any, items []T, row func(T) []any) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write := func(cells []any) {
		line := make([]string, len(cells))
		for i, cell := range cells {
			line[i] = cmp.Or(plain.Line(fmt.Sprint(cell), MaxCellBytes), "-")
		}
		fmt.Fprintln(columns, strings.Join(line, "\t"))
	}
	write(heading)
	for _, item := range items {
		write(row(item))
	}
	columns.Flush()
	return text.String()
}
