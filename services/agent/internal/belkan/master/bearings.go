package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// maxOrphans is how many trails of lives that ended lost are kept for matching.
const maxOrphans = 4

// bearings knows where the player is. Each life draws a trail of its own, and joins
// it to the home chart once it knows its place: from a GPS point, from picking up a
// gift (the list of gifts then loses the cell ahead), or from a match of terrain.
type bearings struct {
	body  body.Body   // never told of GPS, so its pose is always in the trail's frame
	pose  belkan.Pose // on chart()
	sheet *belkan.Sheet
	drawn int // how many of home's cells are on the sheet

	home    *chart.Chart
	trail   *chart.Chart // nil once the place is certain
	joined  bool
	shift   chart.Shift // from the trail to home, if joined
	matcher *chart.Matcher
	// unjoined is home as it was before a match, which may yet prove false.
	unjoined *chart.Chart
	orphans  []*chart.Chart
	gifts    []belkan.Cell // as last listed
}

func newBearings(sheet *belkan.Sheet) bearings {
	return bearings{sheet: sheet, home: chart.New(), trail: chart.New()}
}

// chart returns the chart that the player is on.
func (b *bearings) chart() *chart.Chart {
	if b.joined {
		return b.home
	}
	return b.trail
}

// located reports whether pose is in the world's own frame.
func (b *bearings) located() bool { return b.chart().Anchored() }

func (b *bearings) update(seen *belkan.Observation) {
	if seen.Reset {
		b.endLife()
	}
	blind := *seen
	blind.HasGPS = false
	b.body.Sense(&blind)

	if b.trail != nil {
		b.trail.See(b.body.Pose, seen)
		b.findPlace(seen)
	}
	b.gifts = append(b.gifts[:0], seen.Gifts...)
	b.pose = b.body.Pose
	if b.joined {
		b.pose.Cell = b.shift.Of(b.body.Cell)
		b.home.See(b.pose, seen)
	}
	b.draw()
}

func (b *bearings) findPlace(seen *belkan.Observation) {
	if cell, ok := b.fix(seen); ok {
		b.anchor(chart.Between(b.body.Cell, cell))
		return
	}
	if b.joined && b.home.Contradicts(belkan.Pose{Cell: b.shift.Of(b.body.Cell), Heading: b.body.Heading}, seen) {
		b.unjoin()
	}
	if b.matcher == nil {
		return
	}
	if shift, ok := b.matcher.Match(); ok {
		b.unjoined = b.home.Clone()
		b.join(shift)
	}
}

// fix returns the player's true cell, if this observation gives it away.
func (b *bearings) fix(seen *belkan.Observation) (belkan.Cell, bool) {
	if b.body.Last == belkan.Pickup && seen.Hand == belkan.Gift {
		for _, gift := range b.gifts {
			if !slices.Contains(seen.Gifts, gift) {
				return gift.Toward(b.body.Heading, -1), true
			}
		}
	}
	return seen.GPS, seen.HasGPS
}

// anchor joins the trail to the world's own frame, for certain.
func (b *bearings) anchor(shift chart.Shift) {
	if b.joined && (shift != b.shift || !b.home.Anchored()) {
		b.unjoin()
	}
	if !b.home.Anchored() {
		b.orphan(b.home)
		b.home = chart.NewAnchored(b.sheet)
	}
	b.join(shift)
	b.trail, b.unjoined = nil, nil
}

func (b *bearings) join(shift chart.Shift) {
	b.home.Absorb(b.trail, shift)
	b.joined, b.shift, b.matcher = true, shift, nil
}

// unjoin takes back a false match, and all that was drawn since.
func (b *bearings) unjoin() {
	for _, cell := range b.home.Seen()[:b.drawn] {
		b.sheet.Set(cell, belkan.Unknown)
	}
	b.home, b.unjoined, b.joined, b.drawn = b.unjoined, nil, false, 0
}

// endLife keeps what a life saw, and starts the next one's trail.
func (b *bearings) endLife() {
	b.gather()
	b.trail, b.joined, b.unjoined = chart.New(), false, nil
	b.matcher = chart.NewMatcher(b.home, b.trail)
}

// gather puts on the home chart every trail that can be placed.
func (b *bearings) gather() {
	if !b.joined {
		// With no anchor yet, the larger chart serves as home.
		lost := b.trail
		if !b.home.Anchored() && len(lost.Seen()) > len(b.home.Seen()) {
			b.home, lost = lost, b.home
		}
		b.orphan(lost)
	}
	b.orphans = slices.DeleteFunc(b.orphans, func(orphan *chart.Chart) bool {
		shift, ok := chart.NewMatcher(b.home, orphan).Match()
		if ok {
			b.home.Absorb(orphan, shift)
		}
		return ok
	})
}

func (b *bearings) orphan(trail *chart.Chart) {
	if len(trail.Seen()) > 0 {
		b.orphans = append(b.orphans[max(0, len(b.orphans)+1-maxOrphans):], trail)
	}
}
