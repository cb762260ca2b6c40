package maps

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// Letters are those of every terrain.
const Letters = "TSKDBAMP"

const (
	laterLetters = "XGCHU"
	digits       = "0123456789"

	laterEdition = "this looks like a map for a later edition of the course, and Palestra plays the 2016/17 one"
)

// grid is a map file, as far as it has been read.
type grid struct {
	sizes []int // columns then rows, if the file states them
	rows  []string
	lines []int // where each row is
}

func parse(text string) ([]string, error) {
	if err := textfile.Check(text); err != nil {
		return nil, err
	}
	var g grid
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := g.read(line, number); err != nil {
			return nil, err
		}
	}
	return g.rows, g.checkShape()
}

func (g *grid) read(line string, number int) error {
	cells := strings.Map(normalize, line)
	switch {
	case cells == "":
		return nil
	case only(digits, cells) && len(g.rows) == 0:
		return g.readSizes(line, number)
	case only(digits, cells) && len(cells) == len(g.rows[0]):
		return fmt.Errorf("line %d: a grid of digits begins here: %s", number, laterEdition)
	case !only(Letters, cells):
		return strayCharacter(line, number, only(Letters+laterLetters, cells))
	case len(g.sizes) == 1:
		return fmt.Errorf("line %d: expected the number of rows after the number of columns, and found terrain", number)
	case len(cells) > world.MaxSide || len(g.rows) == world.MaxSide:
		return fmt.Errorf("line %d: the map has more than %d cells on a side", number, world.MaxSide)
	}
	g.rows = append(g.rows, cells)
	g.lines = append(g.lines, number)
	return nil
}

// normalize drops spaces and raises the case, for strings.Map.
func normalize(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return -1
	case r <= unicode.MaxASCII:
		return unicode.ToUpper(r)
	}
	return r
}

func only(allowed, text string) bool { return strings.Trim(text, allowed) == "" }

func (g *grid) readSizes(line string, number int) error {
	for field := range strings.FieldsSeq(line) {
		size, err := strconv.Atoi(field)
		switch {
		case len(g.sizes) == 2:
			return fmt.Errorf("line %d: expected terrain after the two sizes, and found the number %.20s",
				number, field)
		case err != nil || size < 1 || size > world.MaxSide:
			return fmt.Errorf("line %d: expected a size from 1 to %d cells, and found %.20s",
				number, world.MaxSide, field)
		}
		g.sizes = append(g.sizes, size)
	}
	return nil
}

func strayCharacter(line string, number int, isLater bool) error {
	column := 0
	for _, r := range line {
		column++
		if cell := normalize(r); cell < 0 || strings.ContainsRune(Letters, cell) {
			continue
		}
		err := fmt.Errorf("line %d, column %d: expected one of the letters %s, and found %q",
			number, column, Letters, r)
		if isLater {
			return fmt.Errorf("%w: %s", err, laterEdition)
		}
		return err
	}
	return nil
}

func (g *grid) checkShape() error {
	if len(g.rows) == 0 {
		return errors.New("expected rows of terrain letters, and found none")
	}
	columns, rows := g.usualWidth(), len(g.rows)
	if len(g.sizes) == 2 {
		if columns != rows && g.sizes[0] == rows && g.sizes[1] == columns {
			return fmt.Errorf("line %d: expected %d cells, and found %d: "+
				"swap the two sizes, since the number of columns comes first",
				g.lines[0], rows, len(g.rows[0]))
		}
		columns = g.sizes[0]
		rows = g.sizes[1]
	}
	for i, row := range g.rows {
		switch {
		case i == rows:
			return fmt.Errorf("line %d: expected %d rows, and found %d", g.lines[i], rows, len(g.rows))
		case len(row) != columns:
			return fmt.Errorf("line %d: expected %d cells, and found %d", g.lines[i], columns, len(row))
		}
	}
	if len(g.rows) < rows {
		return fmt.Errorf("line %d: expected %d rows, and found only %d", g.lines[len(g.rows)-1], rows, len(g.rows))
	}
	return nil
}

// usualWidth returns the most common length of a row, so that an error names the row that differs.
func (g *grid) usualWidth() int {
	counts, usual := map[int]int{}, len(g.rows[0])
	for _, row := range g.rows {
		counts[len(row)]++
		if counts[len(row)] > counts[usual] {
			usual = len(row)
		}
	}
	return usual
}
