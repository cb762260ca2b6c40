package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// maxOrphans is how many local charts are kept from lives that ended before their place was known.
const maxOrphans = 4

// localizer tracks where the player is. Each life draws a local chart, and merges it into the global
// chart once it knows its place. It learns the place from a GPS point, from picking up a gift (the
// list of gifts then loses the cell ahead), or by matching the terrain of the two charts.
type localizer struct {
	body  body.Body   // never told of GPS, so its pose is always in the local chart's frame
	pose  belkan.Pose // on chart()
	sheet *belkan.Sheet
	drawn int // how many of the global chart's cells are on the sheet

	global  *chart.Chart
	local   *chart.Chart // nil once the place is certain
	joined  bool
	shift   chart.Shift // from the local chart to the global one, if joined
	matcher *chart.Matcher
	// unjoined is the global chart as it was before a match of terrain, which may still prove false.
	unjoined *chart.Chart
	orphans  []*chart.Chart
	gifts    []belkan.Cell // as last listed
}

func newLocalizer(sheet *belkan.Sheet) localizer {
	return localizer{sheet: sheet, global: chart.New(), local: chart.New()}
}

// chart returns the chart that the player is on.
func (b *localizer) chart() *chart.Chart {
	if b.joined {
		return b.global
	}
	return b.local
}

// located reports whether pose is in the world's own frame.
func (b *localizer) located() bool { return b.chart().Anchored() }

func (b *localizer) update(seen *belkan.Observation) {
	if seen.Reset {
		b.endLife()
	}
	blind := *seen
	blind.HasGPS = false
	b.body.Sense(&blind)

	if b.local != nil {
		b.local.See(b.body.Pose, seen)
		b.findPlace(seen)
	}
	b.gifts = append(b.gifts[:0], seen.Gifts...)
	b.pose = b.body.Pose
	if b.joined {
		b.pose.Cell = b.shift.Of(b.body.Cell)
		b.global.See(b.pose, seen)
	}
	b.draw()
}

func (b *localizer) findPlace(seen *belkan.Observation) {
	if cell, ok := b.fix(seen); ok {
		b.anchor(chart.Between(b.body.Cell, cell))
		return
	}
	if b.joined && b.global.Contradicts(belkan.Pose{Cell: b.shift.Of(b.body.Cell), Heading: b.body.Heading}, seen) {
		b.unjoin()
	}
	if b.matcher == nil {
		return
	}
	if shift, ok := b.matcher.Match(); ok {
		b.unjoined = b.global.Clone()
		b.join(shift)
	}
}

// fix returns the player's true cell, if this observation reveals it.
func (b *localizer) fix(seen *belkan.Observation) (belkan.Cell, bool) {
	if b.body.Last == belkan.Pickup && seen.Hand == belkan.Gift {
		for _, gift := range b.gifts {
			if !slices.Contains(seen.Gifts, gift) {
				return gift.Toward(b.body.Heading, -1), true
			}
		}
	}
	return seen.GPS, seen.HasGPS
}

// anchor merges the local chart into the world's own frame, once the shift is certain.
func (b *localizer) anchor(shift chart.Shift) {
	if b.joined && (shift != b.shift || !b.global.Anchored()) {
		b.unjoin()
	}
	if !b.global.Anchored() {
		b.orphan(b.global)
		b.global = chart.NewAnchored(b.sheet)
	}
	b.join(shift)
	b.local, b.unjoined = nil, nil
}

func (b *localizer) join(shift chart.Shift) {
	b.global.Absorb(b.local, shift)
	b.joined = true
	b.shift = shift
	b.matcher = nil
}

// unjoin takes back a false match, and all that was drawn since.
func (b *localizer) unjoin() {
	for _, cell := range b.global.Seen()[:b.drawn] {
		b.sheet.Set(cell, belkan.Unknown)
	}
	b.global = b.unjoined
	b.unjoined = nil
	b.joined = false
	b.drawn = 0
}

// endLife keeps what a life saw, and starts the next life's local chart.
func (b *localizer) endLife() {
	b.mergeOrphans()
	b.local = chart.New()
	b.joined = false
	b.unjoined = nil
	b.matcher = chart.NewMatcher(b.global, b.local)
}

// mergeOrphans merges into the global chart every local chart that can be placed.
func (b *localizer) mergeOrphans() {
	if !b.joined {
		// With no anchor yet, the larger chart serves as the global one.
		lost := b.local
		if !b.global.Anchored() && len(lost.Seen()) > len(b.global.Seen()) {
			b.global, lost = lost, b.global
		}
		b.orphan(lost)
	}
	b.orphans = slices.DeleteFunc(b.orphans, func(orphan *chart.Chart) bool {
		shift, ok := chart.NewMatcher(b.global, orphan).Match()
		if ok {
			b.global.Absorb(orphan, shift)
		}
		return ok
	})
}

func (b *localizer) orphan(local *chart.Chart) {
	if len(local.Seen()) > 0 {
		b.orphans = append(b.orphans[max(0, len(b.orphans)+1-maxOrphans):], local)
	}
}
