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

// Matcher finds where on the global chart a life began, from that life's local chart. Its candidates
// are all the cells that may be earth, and it eliminates those that a discovery contradicts.
type Matcher struct {
	global, local *Chart
	extent        Box
	candidates    []candidate
	checked       int // how many of the trail's cells have been used
}

type candidate struct {
	shift             Shift
	overlap, features int
}

// NewMatcher prepares to fit a local chart, which began at its own cell (0, 0), to a global one.
func NewMatcher(global, local *Chart) *Matcher {
	m := &Matcher{global: global, local: local, extent: global.Extent()}
	starts := m.extent
	if !global.Anchored() {
		starts = starts.within(global.stored)
	}
	if starts.Area() > maxCandidates {
		return m
	}
	for cell := range starts.Cells() {
		if t := global.At(cell); t == belkan.Earth || t == belkan.Unknown {
			m.candidates = append(m.candidates, candidate{shift: Shift(cell)})
		}
	}
	return m
}

// Match uses the local chart's latest discoveries, and returns its shift if that has become clear.
//
// Maps repeat themselves, so on an anchored chart it waits for every other place
// to be ruled out: a GPS point will decide it anyway. Without an anchor, no GPS point may ever come, so
// it accepts a fit that is the only convincing one.
func (m *Matcher) Match() (Shift, bool) {
	if m.checked == len(m.local.seen) {
		return Shift{}, false
	}
	for ; m.checked < len(m.local.seen) && len(m.candidates) > 0; m.checked++ {
		m.eliminate(m.local.seen[m.checked])
	}
	if len(m.candidates) == 1 && m.candidates[0].overlap >= leastOverlap {
		return m.candidates[0].shift, true
	}
	if !m.global.Anchored() {
		convincing := func(c candidate) bool { return c.features >= leastFeatures }
		i := slices.IndexFunc(m.candidates, convincing)
		if i >= 0 && !slices.ContainsFunc(m.candidates[i+1:], convincing) {
			return m.candidates[i].shift, true
		}
	}
	return Shift{}, false
}

func (m *Matcher) eliminate(cell belkan.Cell) {
	t, feature := m.local.At(cell), 0
	if m.local.isCorner(cell) {
		feature = 1
	}
	kept := m.candidates[:0]
	for _, c := range m.candidates {
		there, known := c.shift.Of(cell), belkan.Precipice
		if m.extent.Contains(there) {
			known = m.global.At(there)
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
