package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// tourSearch is the problem of which gifts and kings to visit, and in what order. Every delivery puts a new
// gift somewhere, so there is no last stop to plan for. Instead, each pickup and delivery earns a
// reward that is discounted by its delay, and a depth-limited search finds the order that earns most.
type tourSearch struct {
	// Stops are numbered gifts first, then kings. The player is number stops.
	gifts, stops int
	distance     [2*maxStops + 1][2 * maxStops]int
	room         int // for gifts
	kingCost     int // of rotating the inventory past its tools, at each king
	life, time   int // left, as costs

	// The gifts, and the kings, in order of distance from each stop.
	giftsNear, kingsNear [2*maxStops + 1][]int
}

// visit is how things stand after a stop.
type visit struct {
	stop, cost, carried, life int
	taken                     uint // a bit for each gift
}

// best returns the first stop of the best order, or -1 if there is none.
func (r *tourSearch) best(carried int) int {
	for from := range r.stops + 1 {
		order := make([]int, r.stops)
		for i := range order {
			order[i] = i
		}
		nearer := func(a, b int) int { return r.distance[from][a] - r.distance[from][b] }
		r.giftsNear[from] = order[:r.gifts]
		r.kingsNear[from] = order[r.gifts:]
		slices.SortStableFunc(r.giftsNear[from], nearer)
		slices.SortStableFunc(r.kingsNear[from], nearer)
	}
	_, next := r.search(visit{stop: r.stops, carried: carried, life: r.life}, tourDepth)
	return next
}

// search returns the most that can be earned in some more stops, and the next stop.
func (r *tourSearch) search(v visit, depth int) (best, next int) {
	best, next = -1, -1
	try := func(after visit, reward int) {
		if after.cost > r.time {
			return
		}
		earned := discounted(reward, after.cost)
		if after.cost > v.life {
			earned /= 8 // it would have to set its things down before it got there
		}
		if depth > 1 {
			more, _ := r.search(after, depth-1)
			earned += max(0, more)
		}
		if earned > best {
			best, next = earned, after.stop
		}
	}
	tried := 0
	for _, gift := range r.giftsNear[v.stop] {
		if v.carried >= r.room || tried == giftChoices {
			break
		}
		if v.taken&(1<<gift) == 0 {
			try(r.pickUp(v, gift))
			tried++
		}
	}
	if v.carried > 0 {
		for _, king := range r.kingsNear[v.stop][:min(kingChoices, r.stops-r.gifts)] {
			try(r.deliver(v, king))
		}
	}
	return best, next
}

func (r *tourSearch) pickUp(v visit, gift int) (after visit, reward int) {
	v.cost += r.distance[v.stop][gift] + stopCost
	v.stop = gift
	v.carried++
	v.taken |= 1 << gift
	if r.time < minPickupTime {
		return v, 0
	}
	return v, pickupShare
}

func (r *tourSearch) deliver(v visit, king int) (after visit, reward int) {
	reward = v.carried * (100 - pickupShare)
	v.cost += r.distance[v.stop][king] + stopCost + r.kingCost
	v.life += v.carried * belkan.GiftLife * route.Step
	v.stop, v.carried = king, 0
	return v, reward
}

// discounted returns a reward's discounted value after some cost. It halves with each halfLife, and is
// interpolated linearly in between.
func discounted(reward, cost int) int {
	const precision = 1 << 20
	halves, rest := cost/halfLife, cost%halfLife
	return (reward * precision / (2 * halfLife) * (2*halfLife - rest)) >> halves
}
