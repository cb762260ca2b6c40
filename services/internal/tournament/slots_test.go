package tournament_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

func TestARoundCanBeListedAndCountedFromAnySlot(t *testing.T) {
	formats := []string{tournament.RoundRobin, tournament.Gauntlet, tournament.Swiss, tournament.Maps}
	property.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 9).Draw(t, "entrants")
		d := knights(rapid.SampledFrom(formats).Draw(t, "format"), n, rapid.IntRange(1, 4).Draw(t, "games"))
		d.Challengers, d.Rounds = 1, 2
		if d.GetFormat() == tournament.Maps {
			d.Game = "belkan"
			d.Maps, d.Seeds = make([]*refereev1.TournamentMap, 2), []uint32{1, 2, 3}
		}
		draw := open(d).NewTally(nil).Draw(open(d).Rounds())
		withdrawn := rapid.MapOf(rapid.IntRange(0, n-1), rapid.Bool()).Draw(t, "withdrawn since the draw")
		from := rapid.IntRange(0, open(d).Matches()+2).Draw(t, "from")

		var want []tournament.Slot
		for _, slot := range slotsOf(d, draw.Round, history{}) {
			if slot.Number >= from && !slices.ContainsFunc(slot.Entrants, func(e int) bool { return withdrawn[e] }) {
				want = append(want, slot)
			}
		}
		if got := slices.Collect(open(d).Slots(draw, withdrawn, from)); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if got := open(d).CountSlots(draw, withdrawn, from); got != len(want) {
			t.Fatalf("counted %d slots, want %d", got, len(want))
		}
	})
}
