package knights_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

func TestPairsShareAnOpeningAndSwapSides(t *testing.T) {
	a, b := &matchv1.Seat{Name: "a"}, &matchv1.Seat{Name: "b"}
	first, second, third := knightstest.PairedSpec(
		7,
		0,
		a,
		b,
	), knightstest.PairedSpec(
		7,
		1,
		a,
		b,
	), knightstest.PairedSpec(
		7,
		2,
		a,
		b,
	)
	if len(first.GetKnights().GetOpening()) != 4 || !proto.Equal(first.GetKnights(), second.GetKnights()) ||
		proto.Equal(first.GetKnights(), third.GetKnights()) {
		t.Errorf("the openings are %v, %v and %v", first.GetKnights(), second.GetKnights(), third.GetKnights())
	}
	if first.GetSeats()[0].GetName() != "a" || second.GetSeats()[0].GetName() != "b" || second.GetSeed() != 8 {
		t.Errorf("the pair is %v and %v", first, second)
	}
}

// Scripts and marks rely on what a seed gives.
func TestAgentsSeedsArePinned(t *testing.T) {
	seats := knightstest.Spec(1, &matchv1.Seat{}, &matchv1.Seat{}).GetSeats()
	if seats[0].GetSeed() != 1638810491 || seats[1].GetSeed() != 1623481276 {
		t.Errorf("got %v", seats)
	}
}
