package belkan

import "slices"

// Sheet is an agent's drawing of the map. It remembers which cells have changed,
// so that only those need be sent or recorded.
type Sheet struct {
	rows, columns int
	cells         []Terrain
	reported      []Terrain // cells, as of the last call of Changes
	touched       []int32   // every index at which the two may differ
	isTouched     []bool
}

// Run is some consecutive cells of one row.
type Run struct {
	Start   Cell
	Letters string
}

// garbage stands for every letter that is neither terrain nor Unknown. They all
// score alike, and this one is safe in any text.
const garbage Terrain = '#'

// NewSheet returns a sheet on which every cell is Unknown.
func NewSheet(rows, columns int) *Sheet {
	blank := slices.Repeat([]Terrain{Unknown}, rows*columns)
	return &Sheet{
		rows: rows, columns: columns,
		cells: blank, reported: slices.Clone(blank), isTouched: make([]bool, len(blank)),
	}
}

// Size returns the sheet's height and width.
func (s *Sheet) Size() (rows, columns int) { return s.rows, s.columns }

// Contains reports whether c is on the sheet.
func (s *Sheet) Contains(c Cell) bool {
	return c.Row >= 0 && c.Row < s.rows && c.Column >= 0 && c.Column < s.columns
}

// At returns what is written on a cell. Off the sheet it is Unknown.
func (s *Sheet) At(c Cell) Terrain {
	if !s.Contains(c) {
		return Unknown
	}
	return s.cells[c.Row*s.columns+c.Column]
}

// Set writes on a cell. Off the sheet it does nothing.
func (s *Sheet) Set(c Cell, t Terrain) {
	if !s.Contains(c) {
		return
	}
	if !t.Valid() && t != Unknown {
		t = garbage
	}
	i := c.Row*s.columns + c.Column
	if s.cells[i] == t {
		return
	}
	s.cells[i] = t
	if !s.isTouched[i] {
		s.isTouched[i] = true
		s.touched = append(s.touched, int32(i))
	}
}

// SetCone copies a terrain cone that was seen from a pose.
func (s *Sheet) SetCone(from Pose, terrain [ConeSize]Terrain) {
	for i, c := range from.Cone() {
		s.Set(c, terrain[i])
	}
}

// SetRun writes a run, one character a cell.
func (s *Sheet) SetRun(run Run) {
	c := run.Start
	for _, letter := range run.Letters {
		if c.Column >= s.columns {
			return
		}
		if letter > 'Z' {
			letter = rune(garbage)
		}
		s.Set(c, Terrain(letter))
		c.Column++
	}
}

// Changes returns the cells that differ from what they were at its last call, in
// reading order. The SDK calls it after every step, so an agent must not.
func (s *Sheet) Changes() []Run {
	changed := slices.DeleteFunc(s.touched, func(i int32) bool {
		s.isTouched[i] = false
		return s.cells[i] == s.reported[i]
	})
	s.touched = s.touched[:0]
	slices.Sort(changed)

	var runs []Run
	for len(changed) > 0 {
		first, length := int(changed[0]), 1
		for length < len(changed) && int(changed[length]) == first+length && (first+length)%s.columns != 0 {
			length++
		}
		letters := s.cells[first : first+length]
		copy(s.reported[first:], letters)
		start := Cell{Row: first / s.columns, Column: first % s.columns}
		runs = append(runs, Run{Start: start, Letters: string(letters)})
		changed = changed[length:]
	}
	return runs
}
