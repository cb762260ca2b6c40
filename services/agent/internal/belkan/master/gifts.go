package master

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

const (
	// capacity is the most items that it sets out to carry. A fifth would fit in the
	// hand, but would leave no way to bring a tool out or to clear an item away.
	capacity = belkan.BackpackSize
	// On a large map only the nearest maxStops gifts, and kings, are worth a thought,
	// and no gift beyond giftRange.
	maxStops, giftRange = 12, 200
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

// tour goes to the first stop of the best round of gifts and kings.
func (c *courier) tour() bool {
	ground, carried := c.chart(), c.body.Count(belkan.Gift)
	gifts := closest(ground.Where(belkan.Gift), c.here.Beside, route.Far)
	stops := slices.Concat(gifts, closest(ground.Where(belkan.King), c.here.Beside, route.Far))

	others := len(c.pack.Items()) - carried
	r := round{
		gifts: len(gifts), stops: len(stops), room: capacity - others, kingCost: 2 * route.Step * others,
		life: c.spareLife() * route.Step, time: c.stepsLeft() * route.Step,
	}
	c.distances.refresh(ground, c.pack.Tools())
	for a, stop := range stops {
		r.distance[r.stops][a] = c.here.Beside(stop)
		for b := range min(a, r.gifts) {
			r.distance[a][b] = c.distances.between(gifts[b], stop)
			r.distance[b][a] = r.distance[a][b]
		}
	}
	switch next := r.best(carried); {
	case next < 0:
		return false
	case next < r.gifts:
		return c.fetch(collecting, stops[next])
	default:
		return c.deliver(stops[next])
	}
}

func (c *courier) fetch(why purpose, item belkan.Cell) bool {
	return c.begin(why, route.Goal{Cell: item, Action: belkan.Pickup, Hand: belkan.Nothing})
}

func (c *courier) deliver(king belkan.Cell) bool {
	return c.begin(delivering, route.Goal{Cell: king, Action: belkan.Give, Hand: belkan.Gift})
}

// deliverHere gives the next gift to the king that has just had one.
func (c *courier) deliverHere() bool {
	return c.justDelivered() && c.body.Has(belkan.Gift) && c.deliver(c.pose.Ahead())
}

func (c *courier) justDelivered() bool {
	return c.body.Last == belkan.Give && c.seen.Surface[belkan.ConeAhead] == belkan.King
}
