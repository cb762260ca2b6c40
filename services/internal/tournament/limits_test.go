package tournament_test

import (
	"testing"

	"github.com/palestra-arena/palestra/services/internal/tournament"
)

func TestLimitsReachEverySeat(t *testing.T) {
	d, _ := read(t, "game: knights\nagents: [random, greedy]\nlimits: {memory: 1GiB}\n")
	for _, seat := range open(d).Spec(slotsOf(d, 1, history{})[0]).GetSeats() {
		if seat.GetLimits().GetMemoryMib() != 1024 {
			t.Errorf("a seat has the limits %v", seat.GetLimits())
		}
	}
	if d.Limits.MemoryMib = 1; tournament.Validate(catalog(), d) == nil {
		t.Error("a limit of 1 MiB is accepted")
	}
}
