package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Terrain is the letter of a cell.
type Terrain byte

// The terrains. Unknown is in no true map: it marks what an agent has not drawn.
const (
	Road      Terrain = 'C'
	Path      Terrain = 'S'
	Grass     Terrain = 'H'
	Water     Terrain = 'A'
	Shoes     Terrain = 'D'
	Base      Terrain = 'X'
	Plant     Terrain = 'U'
	Forest    Terrain = 'B'
	Wall      Terrain = 'M'
	Precipice Terrain = 'P'
	Unknown   Terrain = '?'
)

const mapLetters = "CSHADXUBMP"

// MaxSize is the width of the largest map, and MaxHeight the height of the highest cell.
const (
	MaxSize   = 200
	MaxHeight = 9
)

// Open reports whether an agent or the leak may be placed on the terrain.
func (t Terrain) Open() bool { return t != Precipice && t != Wall && t != Forest }

// A Map is a square of cells, each with a terrain and a height. Outside it,
// everything is a precipice of height 0.
type Map struct {
	size    int
	terrain []Terrain
	heights []uint8
}

// NewMap returns a map of one terrain, at height 0.
func NewMap(size int, fill Terrain) *Map {
	return &Map{size, slices.Repeat([]Terrain{fill}, size*size), make([]uint8, size*size)}
}

// Size returns the number of rows, which is also the number of columns.
func (m *Map) Size() int { return m.size }

// Has reports whether a cell is inside the map.
func (m *Map) Has(c Cell) bool {
	return c.Row >= 0 && c.Row < m.size && c.Column >= 0 && c.Column < m.size
}

// At returns a cell's terrain.
func (m *Map) At(c Cell) Terrain {
	if !m.Has(c) {
		return Precipice
	}
	return m.terrain[c.Row*m.size+c.Column]
}

// Height returns a cell's height.
func (m *Map) Height(c Cell) int {
	if !m.Has(c) {
		return 0
	}
	return int(m.heights[c.Row*m.size+c.Column])
}

// Set changes a cell. It does nothing outside the map.
func (m *Map) Set(c Cell, terrain Terrain, height int) {
	if m.Has(c) {
		m.terrain[c.Row*m.size+c.Column] = terrain
		m.heights[c.Row*m.size+c.Column] = uint8(height)
	}
}

// Clone returns a copy that shares nothing with m.
func (m *Map) Clone() *Map { return &Map{m.size, slices.Clone(m.terrain), slices.Clone(m.heights)} }

// Letters returns the terrain of one row.
func (m *Map) Letters(row int) string { return string(m.terrain[row*m.size : (row+1)*m.size]) }

// Rows returns the map's letters and its heights as digits, one string a row.
func (m *Map) Rows() (terrain, heights []string) {
	digits := make([]byte, m.size)
	for row := range m.size {
		for column := range digits {
			digits[column] = '0' + m.heights[row*m.size+column]
		}
		terrain = append(terrain, m.Letters(row))
		heights = append(heights, string(digits))
	}
	return terrain, heights
}

// String returns the map as a file.
func (m *Map) String() string {
	terrain, heights := m.Rows()
	return fmt.Sprintf("%d\n%d\n%s\n%s\n", m.size, m.size, strings.Join(terrain, "\n"), strings.Join(heights, "\n"))
}

// ParseMap reads a map file: the two sizes, the letters, then the heights. As in the
// course's engine, white space and whatever follows the last height are ignored.
func ParseMap(text string) (*Map, error) {
	words := strings.Fields(strings.TrimPrefix(text, "\ufeff"))
	if len(words) < 2 {
		return nil, errors.New("a map begins with its numbers of columns and of rows")
	}
	columns, badColumns := strconv.Atoi(words[0])
	rows, badRows := strconv.Atoi(words[1])
	switch {
	case badColumns != nil || badRows != nil:
		return nil, errors.New("a map begins with its numbers of columns and of rows")
	case columns != rows:
		return nil, fmt.Errorf("the map has %d columns and %d rows, and must be square", columns, rows)
	case rows < 1 || rows > MaxSize:
		return nil, fmt.Errorf("the map is %d cells wide, and must be from 1 to %d", rows, MaxSize)
	}
	return parseCells(rows, strings.Join(words[2:], ""))
}

func parseCells(size int, text string) (*Map, error) {
	cells := size * size
	letters := strings.IndexAny(text, "0123456789")
	if err := otherEdition(text, cells, letters >= 0); err != nil {
		return nil, err
	}
	if letters < 0 {
		letters = len(text)
	}
	for i, letter := range text[:min(letters, cells)] {
		if !strings.ContainsRune(mapLetters, letter) {
			return nil, fmt.Errorf("row %d, column %d of the map is %q, and must be one of %s",
				i/size, i%size, letter, mapLetters)
		}
	}
	if letters != cells {
		return nil, fmt.Errorf("the map has %d letters, and its size needs %d", letters, cells)
	}
	if digits := len(text) - cells; digits < cells {
		return nil, fmt.Errorf("the map has %d heights, and its size needs %d", digits, cells)
	}
	m := NewMap(size, Precipice)
	for i := range cells {
		height := text[cells+i] - '0'
		if height > MaxHeight {
			return nil, fmt.Errorf("the height of row %d, column %d is %q, and must be a digit",
				i/size, i%size, text[cells+i])
		}
		m.terrain[i] = Terrain(text[i])
		m.heights[i] = height
	}
	return m, nil
}

// otherEdition recognises the maps of the course's earlier years. Heights came in
// 2024/25, whose maps have scrub (T) where this year's have grass and plants.
func otherEdition(text string, cells int, hasHeights bool) error {
	switch {
	case len(text) < cells:
		return nil
	case !hasHeights:
		return errors.New("the map has no heights, so it is from Belkan 2023/24 or an earlier edition; " +
			"this game is Belkan 2025/26")
	case strings.Contains(text, "T") && !strings.ContainsAny(text, "HU"):
		return errors.New("the map has the terrain T, so it is from Belkan 2024/25; this game is Belkan 2025/26")
	}
	return nil
}
