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
	// On a large map it considers only the nearest maxStops gifts and kings, and no gift beyond giftRange.
	maxStops  = 12
	giftRange = 200
)

// placeGifts puts the listed gifts on the chart, once it shares their frame.
func (p *player) placeGifts() {
	if !p.located() {
		return
	}
	known := p.chart()
	for _, gift := range known.Where(belkan.Gift) {
		if !slices.Contains(p.seen.Gifts, gift) {
			known.Place(gift, belkan.Nothing)
		}
	}
	for _, gift := range closest(p.seen.Gifts, p.pose.Distance, giftRange) {
		known.Place(gift, belkan.Gift)
	}
}

// closest returns at most maxStops cells, nearest first, whose distance is under a limit.
func closest(cells []belkan.Cell, distance func(belkan.Cell) int, limit int) []belkan.Cell {
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell belkan.Cell) bool { return distance(cell) >= limit })
	slices.SortStableFunc(cells, func(a, b belkan.Cell) int { return cmp.Compare(distance(a), distance(b)) })
	return cells[:min(len(cells), maxStops)]
}

// tour goes to the first stop of the best tour of gifts and kings.
func (p *player) tour() bool {
	known, carried := p.chart(), p.body.Count(belkan.Gift)
	gifts := closest(known.Where(belkan.Gift), p.here.Beside, route.Far)
	stops := slices.Concat(gifts, closest(known.Where(belkan.King), p.here.Beside, route.Far))

	others := len(p.inventory.Items()) - carried
	r := tourSearch{
		gifts: len(gifts), stops: len(stops), room: capacity - others, kingCost: 2 * route.Step * others,
		life: p.spareLife() * route.Step, time: p.stepsLeft() * route.Step,
	}
	p.distances.refresh(known, p.inventory.Tools())
	for a, stop := range stops {
		r.distance[r.stops][a] = p.here.Beside(stop)
		for b := range min(a, r.gifts) {
			r.distance[a][b] = p.distances.between(gifts[b], stop)
			r.distance[b][a] = r.distance[a][b]
		}
	}
	switch next := r.best(carried); {
	case next < 0:
		return false
	case next < r.gifts:
		return p.fetch(collecting, stops[next])
	default:
		return p.deliver(stops[next])
	}
}

func (p *player) fetch(why purpose, item belkan.Cell) bool {
	return p.begin(why, route.Goal{Cell: item, Action: belkan.Pickup, Hand: belkan.Nothing})
}

func (p *player) deliver(king belkan.Cell) bool {
	return p.begin(delivering, route.Goal{Cell: king, Action: belkan.Give, Hand: belkan.Gift})
}

// deliverHere gives the next gift to the king that has just had one.
func (p *player) deliverHere() bool {
	return p.justDelivered() && p.body.Has(belkan.Gift) && p.deliver(p.pose.Ahead())
}

func (p *player) justDelivered() bool {
	return p.body.Last == belkan.Give && p.seen.Surface[belkan.ConeAhead] == belkan.King
}
