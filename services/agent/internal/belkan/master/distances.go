package master

import (
	"maps"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// distances remembers how far each gift is from the other gifts and the kings, so
// that a new gift costs one flood.
type distances struct {
	from map[belkan.Cell]map[belkan.Cell]int
	// What they were measured with.
	chart     *chart.Chart
	tools     route.Tools
	obstacles int
	flood     route.Flood
}

// refresh forgets the gifts that are gone, or everything if the distances may be badly out of date.
func (d *distances) refresh(known *chart.Chart, tools route.Tools) {
	if d.chart != known || d.tools != tools || known.Obstacles() > d.obstacles+staleObstacles {
		d.from = map[belkan.Cell]map[belkan.Cell]int{}
		d.chart = known
		d.tools = tools
		d.obstacles = known.Obstacles()
	}
	maps.DeleteFunc(
		d.from,
		func(gift belkan.Cell, _ map[belkan.Cell]int) bool { return known.ThingAt(gift) != belkan.Gift },
	)
}

// between returns the distance from a gift to a gift or a king.
func (d *distances) between(gift, stop belkan.Cell) int {
	if distance, ok := d.from[gift][stop]; ok {
		return distance
	}
	if distance, ok := d.from[stop][gift]; ok {
		return distance
	}
	if d.chart.ThingAt(stop) == belkan.Gift && d.from[stop] == nil {
		gift, stop = stop, gift // flood from the newcomer
	}
	d.flood.From(d.chart, d.tools, route.Sides(d.chart, gift)...)
	d.from[gift] = map[belkan.Cell]int{}
	for _, l := range d.chart.Landmarks() {
		if l.Thing == belkan.Gift || l.Thing == belkan.King {
			d.from[gift][l.Cell] = d.flood.Beside(l.Cell)
		}
	}
	return d.from[gift][stop]
}
