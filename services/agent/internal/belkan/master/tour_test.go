package master

import (
	"testing"

	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// onALine returns a round whose stops lie along a line, with the player at 0.
func onALine(gifts, kings []int) *tourSearch {
	places := append(append(gifts, kings...), 0)
	r := &tourSearch{gifts: len(gifts), stops: len(places) - 1, room: 4, life: route.Far, time: route.Far}
	for a, from := range places {
		for b, to := range places[:r.stops] {
			r.distance[a][b] = route.Step * max(from-to, to-from)
		}
	}
	return r
}

func TestTour(t *testing.T) {
	for _, test := range []struct {
		name         string
		gifts, kings []int
		carried      int
		limit        func(*tourSearch)
		want         int // a stop's number
	}{
		{"a cluster beats a nearer gift", []int{-18, 20, 22, 24}, []int{26}, 0, func(*tourSearch) {}, 1},
		{"a gift on the way to the king", []int{10}, []int{20}, 1, func(*tourSearch) {}, 0},
		{"no room for it", []int{10}, []int{20}, 4, func(*tourSearch) {}, 1},
		{"a small detour", []int{-3}, []int{60}, 1, func(*tourSearch) {}, 0},
		{"no life for the detour", []int{-3}, []int{60}, 1, func(r *tourSearch) { r.life = 66 * route.Step }, 1},
		{"no time for the detour", []int{-3}, []int{60}, 1, func(r *tourSearch) { r.time = 66 * route.Step }, 1},
		{"the king nearer the next gifts", []int{40, 42}, []int{-9, 10}, 4, func(*tourSearch) {}, 3},
		{"nothing to carry", nil, []int{5}, 0, func(*tourSearch) {}, -1},
	} {
		r := onALine(test.gifts, test.kings)
		test.limit(r)
		if got := r.best(test.carried); got != test.want {
			t.Errorf("%s: it goes to stop %d, want %d", test.name, got, test.want)
		}
	}
}
