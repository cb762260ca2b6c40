package game_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
)

func seatsNamed(names ...string) []*matchv1.Seat {
	var seats []*matchv1.Seat
	for _, name := range names {
		seats = append(seats, &matchv1.Seat{Name: name})
	}
	return seats
}

func seating(spec *matchv1.Spec) (names string) {
	for _, seat := range spec.GetSeats() {
		names += seat.GetName()
	}
	return names
}

func seriesOf(t *testing.T, kind game.Kind) game.Series {
	t.Helper()
	scenario, err := game.DefaultScenario(kind)
	if err != nil {
		t.Fatal(err)
	}
	return game.Series{Kind: kind, Scenario: scenario, Seed: 10}
}

func TestRivalsPlayEachStartFromEverySeat(t *testing.T) {
	series := seriesOf(t, gametest.Harvest{})
	for n, want := range []struct {
		seating   string
		startSeed uint32
	}{{"abc", 10}, {"bca", 10}, {"cab", 10}, {"abc", 13}} {
		spec := series.Spec(n, seatsNamed("a", "b", "c")...)
		if seating(spec) != want.seating || spec.GetCustom().GetSeed() != want.startSeed ||
			spec.GetSeed() != uint32(10+n) {
			t.Errorf("match %d is %v, want %+v", n, spec, want)
		}
		if seat := game.SeatOf(0, n, 3); want.seating[seat] != 'a' {
			t.Errorf("in match %d, SeatOf puts a in seat %d", n, seat)
		}
	}
}

func TestATeamFillsEverySeatWithASeedOfItsOwn(t *testing.T) {
	spec := seriesOf(t, gametest.Signal{}).Spec(1, seatsNamed("a")...)
	seats := spec.GetSeats()
	if seating(spec) != "aa" || seats[0].GetSeed() == seats[1].GetSeed() || spec.GetCustom().GetSeed() != 11 {
		t.Errorf("got %v", spec)
	}
}

func TestAHiddenSeriesShowsNoPublicSeed(t *testing.T) {
	for _, kind := range gametest.Catalog() {
		entrants := seatsNamed("a", "b", "c")[:kind.Info().Entrants()]
		public := seriesOf(t, kind)
		hidden, other := public, public
		hidden.Secret, other.Secret = game.Secret("one"), game.Secret("two")

		spec := hidden.Spec(0, entrants...)
		if spec.GetSeed() != 0 || len(spec.GetCustom().GetSecret()) != 64 ||
			!proto.Equal(spec, hidden.Spec(0, entrants...)) {
			t.Errorf("got %v", spec)
		}
		for _, unlike := range []*matchv1.Spec{public.Spec(0, entrants...), other.Spec(0, entrants...)} {
			same := []bool{
				unlike.GetCustom().GetSeed() == spec.GetCustom().GetSeed(),
				unlike.GetCustom().GetSecret() == spec.GetCustom().GetSecret(),
				unlike.GetSeats()[0].GetSeed() == spec.GetSeats()[0].GetSeed(),
			}
			if slices.Contains(same, true) {
				t.Errorf("%v shares randomness with %v", spec, unlike)
			}
		}
	}
}
