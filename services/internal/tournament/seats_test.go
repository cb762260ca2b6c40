package tournament_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// lowerIndexLeads is a venue at which every match is played at once, and entrants finish
// in the order of their indexes.
type lowerIndexLeads struct {
	tournament *tournament.Tournament
	round      int
	history
}

func (v *lowerIndexLeads) Round(context.Context) (int, bool, error) { return v.round, true, nil }

func (v *lowerIndexLeads) Tally(context.Context) (*tournament.Tally, error) {
	return tallyOf(v.tournament, v.history, v.tournament.Matches()), nil
}

func (v *lowerIndexLeads) Begin(_ context.Context, draw tournament.Draw) error {
	v.round = draw.Round
	for slot := range v.tournament.Slots(draw, nil, 0) {
		result := new(matchv1.Result)
		var scores []float64
		for _, entrant := range slot.Entrants {
			result.Seats = append(result.Seats, &matchv1.SeatResult{Status: referee.StatusOK})
			scores = append(scores, -float64(entrant))
		}
		protocol.Rank(result, scores, make([]bool, len(scores)))
		v.Finished = append(v.Finished, tournament.Finished{Slot: slot, Result: result})
	}
	return nil
}

func playInOrder(d *definition) history {
	venue := &lowerIndexLeads{tournament: open(d)}
	if err := venue.tournament.Advance(context.Background(), venue); err != nil {
		panic(err)
	}
	return venue.history
}

func TestThreeRivalsGetBalancedTables(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(3, 11).Draw(t, "entrants")
		format := rapid.SampledFrom([]string{tournament.RoundRobin, tournament.Gauntlet, tournament.Swiss}).
			Draw(t, "format")
		d := define("harvest", format, n, 3)
		switch format {
		case tournament.Gauntlet:
			d.Challengers = uint32(rapid.IntRange(1, n-2).Draw(t, "challengers"))
		case tournament.Swiss:
			d.Rounds = uint32(rapid.IntRange(1, tournament.MaxRounds(n, 3)).Draw(t, "rounds"))
		}
		if err := tournament.Validate(catalog(), d); err != nil {
			t.Fatal(err)
		}
		matches := playInOrder(d).Finished
		if len(matches) != open(d).Matches() {
			t.Fatalf("%d matches were played of %d", len(matches), open(d).Matches())
		}

		bySeat, played, met := make([][3]int, n), make([]int, n), map[[2]int]int{}
		for _, match := range matches {
			for seat, s := range open(d).Spec(match.Slot).GetSeats() {
				entrant, next := match.Entrants[seat], match.Entrants[(seat+1)%3]
				if s.GetName() != fmt.Sprint("e", entrant) || entrant == next {
					t.Fatalf("%v seats %s in seat %d", match.Slot, s.GetName(), seat+1)
				}
				bySeat[entrant][seat]++
				played[entrant]++
				met[[2]int{min(entrant, next), max(entrant, next)}]++
			}
		}
		for entrant, counts := range bySeat {
			if slices.Min(counts[:]) != slices.Max(counts[:]) {
				t.Fatalf("entrant %d had the seats %v times", entrant, counts)
			}
		}
		if format != tournament.Gauntlet && slices.Max(played)-slices.Min(played) > 3 {
			t.Fatalf("one rested twice before another rested once: %v", played)
		}
		for pair, games := range met {
			if format == tournament.RoundRobin && (games != 3*(n-2) || len(met) != n*(n-1)/2) {
				t.Fatalf("%v met in %d games, and %d pairs met", pair, games, len(met))
			}
		}
	})
}

func TestSwissTablesOfThreeBringNewOpponents(t *testing.T) {
	d := define("harvest", tournament.Swiss, 9, 1)
	d.Rounds = 2
	for _, cross := range standingsOf(d, playInOrder(d)).GetCrossTable().GetRows() {
		if slices.Max(cross.GetGames()) != 1 {
			t.Errorf("%s met the others %v times", cross.GetAgent(), cross.GetGames())
		}
	}
}

func TestThreeRivalsAreRatedByTheirPairs(t *testing.T) {
	d := define("harvest", tournament.RoundRobin, 4, 3)
	standings := standingsOf(d, playInOrder(d))
	// Each plays 9 matches, and meets each of the others in 6 of them.
	for i, points := range []float64{9, 6, 3, 0} {
		s := standings.GetStandings()[i]
		if s.GetAgent() != fmt.Sprint("e", i) || s.GetGames() != 9 || s.GetPoints() != points {
			t.Errorf("place %d is %v, want %g points", i+1, s, points)
		}
		if i > 0 && s.GetElo().GetValue() >= standings.GetStandings()[i-1].GetElo().GetValue() {
			t.Errorf("the ratings are out of order: %v", standings)
		}
	}
	if second := standings.GetCrossTable().GetRows()[1]; !slices.Equal(second.GetPoints(), []float64{0, 0, 6, 6}) {
		t.Errorf("the second row is %v", second)
	}
}

func TestATeamOfTwoCountsOnce(t *testing.T) {
	d, _ := read(t, "game: signal\nagents: [a, b]\nsettings: {rounds: 5}")
	slots := slotsOf(d, 1, history{})
	spec := open(d).Spec(slots[1])
	if names := open(d).SeatNames(slots[1]); len(slots) != 2 || !slices.Equal(names, []string{"b", "b"}) ||
		spec.GetSeats()[1].GetName() != "b" || spec.GetCustom().GetScenario() != "rounds5" {
		t.Fatalf("the slots %v seat %v in %v", slots, names, spec)
	}
	metrics := map[string]float64{"hits": 4, "misses": 1}
	result := &matchv1.Result{
		Seats: []*matchv1.SeatResult{{Status: "ok", Metrics: metrics}, {Status: "crashed", Metrics: metrics}},
	}
	got := reportOf(standingsOf(d, history{Finished: []tournament.Finished{{Slot: slots[1], Result: result}}})).Table()
	const want = `rank  agent  matches  points  hits  misses  failures
1     b      1        4.00    4.00  1.00    1 crashed
-     a      0        -       -     -       none
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
