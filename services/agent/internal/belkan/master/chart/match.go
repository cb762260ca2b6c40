package chart

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

const (
	// maxCandidates bounds the work of matching. On a larger world it is not tried.
	maxCandidates = 160 * 160
	// leastOverlap is how many cells the only fit must share with the chart.
	leastOverlap = 30
	// leastFeatures is how many corners between terrains make a fit convincing
	// though others, which lie mostly on unseen ground, remain.
	leastFeatures = 25
)

// Matcher finds where on a chart a life began, from the trail of what it has seen.
// It starts from every cell that may be earth, and strikes out those that a
// discovery contradicts.
type Matcher struct {
	home, trail *Chart
	extent      Box
	candidates  []candidate
	checked     int // how many of the trail's cells have been used
}

type candidate struct {
	shift             Shift
	overlap, features int
}

// NewMatcher prepares to fit a trail, which began at its own cell (0, 0), to a chart.
func NewMatcher(home, trail *Chart) *Matcher {
	m := &Matcher{home: home, trail: trail, extent: home.Extent()}
	starts := m.extent
	if !home.Anchored() {
		starts = starts.within(home.stored)
	}
	if starts.Area() > maxCandidates {
		return m
	}
	for cell := range starts.Cells() {
		if t := home.At(cell); t == belkan.Earth || t == belkan.Unknown {
			m.candidates = append(m.candidates, candidate{shift: Shift(cell)})
		}
	}
	return m
}

// Match takes in the trail's latest discoveries, and returns its shift if that is
// now clear.
//
// Maps repeat themselves, so on an anchored chart it waits for every other place
// to be ruled out: a GPS point will settle the matter anyway. Without an anchor
// none may ever come, and the only convincing fit will do.
func (m *Matcher) Match() (Shift, bool) {
	if m.checked == len(m.trail.seen) {
		return Shift{}, false
	}
	for ; m.checked < len(m.trail.seen) && len(m.candidates) > 0; m.checked++ {
		m.strikeOut(m.trail.seen[m.checked])
	}
	if len(m.candidates) == 1 && m.candidates[0].overlap >= leastOverlap {
		return m.candidates[0].shift, true
	}
	if !m.home.Anchored() {
		convincing := func(c candidate) bool { return c.features >= leastFeatures }
		if i := slices.IndexFunc(m.candidates, convincing); i >= 0 && !slices.ContainsFunc(m.candidates[i+1:], convincing) {
			return m.candidates[i].shift, true
		}
	}
	return Shift{}, false
}

func (m *Matcher) strikeOut(cell belkan.Cell) {
	t, feature := m.trail.At(cell), 0
	if m.trail.isCorner(cell) {
		feature = 1
	}
	kept := m.candidates[:0]
	for _, c := range m.candidates {
		there, known := c.shift.Of(cell), belkan.Precipice
		if m.extent.Contains(there) {
			known = m.home.At(there)
		}
		if known == t {
			c.overlap++
			c.features += feature
		} else if known != belkan.Unknown {
			continue
		}
		kept = append(kept, c)
	}
	m.candidates = kept
}

// isCorner reports whether a cell differs from a neighbour in its row and from one
// in its column.
func (c *Chart) isCorner(cell belkan.Cell) bool {
	differs := func(h belkan.Heading) bool {
		t := c.At(cell.Toward(h, 1))
		return t != belkan.Unknown && t != c.At(cell)
	}
	return (differs(belkan.North) || differs(belkan.South)) && (differs(belkan.East) || differs(belkan.West))
}
