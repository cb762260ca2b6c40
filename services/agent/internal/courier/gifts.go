package courier

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/route"
)

// On a large map only the nearest gifts, and kings, are worth a thought.
const (
	maxStops  = 12
	giftRange = 200
)

// placeGifts puts the listed gifts on the chart, once it shares their frame.
func (c *courier) placeGifts() {
	if !c.located() {
		return
	}
	ground := c.chart()
	for _, gift := range ground.Where(belkan.Gift) {
		if !slices.Contains(c.seen.Gifts, gift) {
			ground.Place(gift, belkan.Nothing)
		}
	}
	for _, gift := range closest(c.seen.Gifts, c.pose.Distance, giftRange) {
		ground.Place(gift, belkan.Gift)
	}
}

// closest returns at most maxStops cells, nearest first, whose distance is under a limit.
func closest(cells []belkan.Cell, distance func(belkan.Cell) int, limit int) []belkan.Cell {
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell belkan.Cell) bool { return distance(cell) >= limit })
	slices.SortStableFunc(cells, func(a, b belkan.Cell) int { return cmp.Compare(distance(a), distance(b)) })
	return cells[:min(len(cells), maxStops)]
}

// deliverHere gives the next gift to the king that has just had one.
func (c *courier) deliverHere() bool {
	return c.justDelivered() && c.body.Has(belkan.Gift) && c.deliver(c.pose.Ahead())
}

func (c *courier) justDelivered() bool {
	return c.body.Last == belkan.Give && c.seen.Surface[belkan.ConeAhead] == belkan.King
}

func (c *courier) deliver(king belkan.Cell) bool {
	return c.begin(delivering, route.Goal{Cell: king, Action: belkan.Give, Hand: belkan.Gift})
}

// tour goes to the first stop of the best round of gifts and kings.
func (c *courier) tour() bool {
	ground, carried := c.chart(), c.body.Count(belkan.Gift)
	gifts := closest(ground.Where(belkan.Gift), c.here.Beside, route.Far)
	kings := closest(ground.Where(belkan.King), c.here.Beside, route.Far)
	stops := slices.Concat(gifts, kings)

	others := max(len(c.pack.Items())-carried, bits.OnesCount8(uint8(c.kit.wanted&c.pack.Tools())))
	r := round{
		gifts: len(gifts), stops: len(stops), room: belkan.BackpackSize - others,
		kingCost: 2 * route.Step * others, life: c.spareLife() * route.Step, time: c.stepsLeft() * route.Step,
	}
	c.distances.refresh(c)
	for a, stop := range stops {
		r.distance[r.stops][a] = c.here.Beside(stop)
		for b := range min(a, r.gifts) {
			r.distance[a][b] = c.distances.between(c, gifts[b], stop)
			r.distance[b][a] = r.distance[a][b]
		}
	}
	switch first := r.best(carried); {
	case first < 0:
		return false
	case first < r.gifts:
		return c.begin(collecting, route.Goal{Cell: stops[first], Action: belkan.Pickup, Hand: belkan.Nothing})
	default:
		return c.deliver(stops[first])
	}
}

// distances remembers how far each gift is from the other gifts and the kings, so
// that a new gift costs one flood.
type distances struct {
	from      map[belkan.Cell]map[belkan.Cell]int
	tools     route.Tools
	obstacles int
}

// refresh forgets the distances if they may be far out.
func (d *distances) refresh(c *courier) {
	ground := c.chart()
	if d.from == nil || d.tools != c.pack.Tools() || ground.Obstacles() > d.obstacles+staleObstacles {
		*d = distances{map[belkan.Cell]map[belkan.Cell]int{}, c.pack.Tools(), ground.Obstacles()}
	}
	for gift := range d.from {
		if ground.ThingAt(gift) != belkan.Gift {
			delete(d.from, gift)
		}
	}
}

func (d *distances) between(c *courier, gift, stop belkan.Cell) int {
	if distance, ok := d.from[gift][stop]; ok {
		return distance
	}
	if distance, ok := d.from[stop][gift]; ok {
		return distance
	}
	ground := c.chart()
	if ground.ThingAt(stop) == belkan.Gift && d.from[stop] == nil {
		gift, stop = stop, gift
	}
	c.scratch.From(ground, d.tools, route.Sides(ground, gift)...)
	row := map[belkan.Cell]int{}
	for _, l := range ground.Landmarks() {
		if l.Thing == belkan.Gift || l.Thing == belkan.King {
			row[l.Cell] = c.scratch.Beside(l.Cell)
		}
	}
	d.from[gift] = row
	return row[stop]
}
