package tournament_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

func knights(format string, entrants, gamesEach int) *definition {
	return define("knights", format, entrants, gamesEach)
}

func define(game, format string, entrants, gamesEach int) *definition {
	clock := must(catalog().Named(game)).Info().Clock()
	d := &definition{Name: "cup", Game: game, Format: format, Games: uint32(gamesEach), Seed: 1, Clock: clock}
	for i := range entrants {
		d.Entrants = append(d.Entrants, &refereev1.Entrant{Name: fmt.Sprint("e", i), Agent: "random"})
	}
	return d
}

// finish gives a slot a winning seat, or 0 for a draw.
func finish(slot tournament.Slot, winner int) tournament.Finished {
	outcomes := [][2]string{{"draw", "draw"}, {"win", "loss"}, {"loss", "win"}}[winner]
	return tournament.Finished{Slot: slot, Result: &matchv1.Result{Winner: uint32(winner), Seats: []*matchv1.SeatResult{
		{Status: "ok", Outcome: outcomes[0]}, {Status: "ok", Outcome: outcomes[1]},
	}}}
}

func lowerIndexWins(slot tournament.Slot) int {
	return 1 + slices.Index(slot.Entrants, slices.Min(slot.Entrants))
}

func playOut(d *definition, winner func(tournament.Slot) int) (progress history) {
	for round := range open(d).Rounds() {
		for _, slot := range slotsOf(d, round+1, progress) {
			progress.Finished = append(progress.Finished, finish(slot, winner(slot)))
		}
	}
	return progress
}

func gamesByPair(progress history) map[[2]int]int {
	counts := map[[2]int]int{}
	for _, match := range progress.Finished {
		counts[[2]int{slices.Min(match.Entrants), slices.Max(match.Entrants)}]++
	}
	return counts
}

func TestEveryFormatKeepsItsPromises(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		n, each := rapid.IntRange(2, 13).Draw(t, "entrants"), rapid.IntRange(1, 4).Draw(t, "games")
		d := knights(
			rapid.SampledFrom([]string{tournament.RoundRobin, tournament.Gauntlet, tournament.Swiss}).Draw(t, "format"),
			n,
			each,
		)
		switch d.GetFormat() {
		case tournament.Gauntlet:
			d.Challengers = uint32(rapid.IntRange(1, n-1).Draw(t, "challengers"))
		case tournament.Swiss: // for so long a fresh pairing always exists
			d.Rounds = uint32(rapid.IntRange(1, n/2).Draw(t, "rounds"))
		}
		if err := tournament.Validate(catalog(), d); err != nil {
			t.Fatal(err)
		}
		progress := playOut(d, func(tournament.Slot) int { return rapid.IntRange(0, 2).Draw(t, "winner") })
		if len(progress.Finished) != open(d).Matches() {
			t.Fatalf("%d matches were played of %d", len(progress.Finished), open(d).Matches())
		}
		played := make([]int, n)
		for i, match := range progress.Finished {
			if match.Number != i+1 {
				t.Fatalf("slot %d has the number %d", i+1, match.Number)
			}
			for seat, s := range open(d).Spec(match.Slot).GetSeats() {
				if played[match.Entrants[seat]]++; s.GetName() != fmt.Sprint("e", match.Entrants[seat]) {
					t.Fatalf("%v seats %s as player %d", match.Slot, s.GetName(), seat+1)
				}
			}
		}
		for pair, count := range gamesByPair(progress) {
			challengers := int(d.GetChallengers())
			if count != each || pair[0] == pair[1] ||
				challengers > 0 && (pair[0] >= challengers || pair[1] < challengers) {
				t.Fatalf("%v played %d games", pair, count)
			}
		}
		if challengers := d.GetChallengers(); challengers == 0 && slices.Max(played)-slices.Min(played) > each {
			t.Fatalf("someone rested twice: %v", played)
		}
	})
}

func TestOpeningsArePairedAndNewEachRound(t *testing.T) {
	d := knights(tournament.Swiss, 4, 2)
	d.Rounds = 2
	matches := playOut(d, lowerIndexWins).Finished
	opening := func(i int) proto.Message { return open(d).Spec(matches[i].Slot).GetKnights() }
	if !proto.Equal(opening(0), opening(1)) || !proto.Equal(opening(0), opening(2)) ||
		proto.Equal(opening(0), opening(4)) {
		t.Error("a round's games should share an opening, and the next round's should have another")
	}
	if a, b := matches[0].Entrants, matches[2].Entrants; a[0] != b[1] || a[1] != b[0] {
		t.Errorf("the sides were not swapped: %v, then %v", a, b)
	}
}

func TestSwissPairsLikeScores(t *testing.T) {
	d := knights(tournament.Swiss, 8, 1)
	d.Rounds = 3
	progress := playOut(d, lowerIndexWins)
	counts := gamesByPair(progress)
	if counts[[2]int{0, 2}] != 1 || counts[[2]int{4, 6}] != 1 || counts[[2]int{0, 4}] != 1 {
		t.Errorf("the unbeaten should meet: %v", counts)
	}
	// A resumed tournament draws a round again with later results at hand.
	slices.Reverse(progress.Finished)
	for _, slot := range slotsOf(d, 2, progress) {
		if first := progress.Finished[12-slot.Number].Slot; !reflect.DeepEqual(slot, first) {
			t.Errorf("%v was drawn again as %v", first, slot)
		}
	}
}

func TestSwissGoesOnWhenEveryoneHasMet(t *testing.T) {
	d := knights(tournament.Swiss, 6, 1)
	d.Rounds = 5
	progress := history{Withdrawn: map[int]bool{0: true, 2: true, 4: true}}
	for round := range 5 {
		slots := slotsOf(d, round+1, progress)
		if len(slots) != 1 || roundOf(d, slots[0].Number) != round+1 {
			t.Fatalf("round %d is %v", round+1, slots)
		}
		progress.Finished = append(progress.Finished, finish(slots[0], 1))
	}
	if counts := gamesByPair(progress); len(counts) != 3 {
		t.Errorf("the three who are left should all have met: %v", counts)
	}
}

func TestWithdrawalLeavesOtherSlotsAlone(t *testing.T) {
	d := knights(tournament.RoundRobin, 5, 2)
	want := slices.DeleteFunc(
		slotsOf(d, 1, history{}),
		func(s tournament.Slot) bool { return slices.Contains(s.Entrants, 3) },
	)
	got := slotsOf(d, 1, history{Withdrawn: map[int]bool{3: true}})
	if len(got) != 12 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryoneMeetsTheSameWorlds(t *testing.T) {
	d, _ := read(
		t,
		"game: belkan\nagents: [a, b]\nmaps: [valley30, meadow30]\nseeds: [5, 9]\nrules: mapping\nsteps: 50",
	)
	worlds := map[string][]string{}
	for _, slot := range slotsOf(d, 1, history{}) {
		spec := open(d).Spec(slot)
		setup, name := spec.GetBelkan(), spec.GetSeats()[0].GetName()
		worlds[name] = append(
			worlds[name],
			fmt.Sprint(setup.GetMapName(), "/", setup.GetCourseSeed(), "/", setup.GetRuleset(), "/", setup.GetSteps()),
		)
	}
	want := []string{"valley30/5/mapping/50", "meadow30/5/mapping/50", "valley30/9/mapping/50", "meadow30/9/mapping/50"}
	if !slices.Equal(worlds["a"], want) || !slices.Equal(worlds["b"], want) {
		t.Errorf("got %v", worlds)
	}
}
