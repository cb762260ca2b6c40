package game

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// defaultSeed is the seed of a match that names none.
const defaultSeed = 1

// Complete gives a spec that a person wrote the defaults of `palestra play`. It changes only what
// could not be played as it is, so a whole spec stays the same, zeros and all. It reads no file.
func (c Catalog) Complete(spec *matchv1.Spec) error {
	kind, err := c.Of(spec)
	if err != nil {
		return err
	}
	seed := cmp.Or(spec.GetSeed(), defaultSeed)
	if completer, ok := kind.(Completer); ok {
		if err := completer.Complete(spec, seed); err != nil {
			return err
		}
	}
	info := kind.Info()
	if info.Mode == Team && len(spec.GetSeats()) == 1 {
		for range info.Seats - 1 {
			spec.Seats = append(spec.Seats, proto.CloneOf(spec.GetSeats()[0]))
		}
	}
	lacksClock := func(seat *matchv1.Seat) bool { return seat.GetClock().GetStartupSeconds() == 0 }
	if slices.ContainsFunc(spec.GetSeats(), lacksClock) {
		spec.Seed = seed
	}
	for i, seat := range spec.GetSeats() {
		if lacksClock(seat) {
			seat.Seed = cmp.Or(seat.GetSeed(), DeriveSeed(seed, "agent", i+1))
			seat.Name = cmp.Or(seat.GetName(), seat.GetAgent())
		}
		seat.Clock = completeClock(seat.GetClock(), info.Clock())
	}
	return nil
}

// completeClock returns a clock that has what was given, and otherwise the usual.
func completeClock(given, usual *matchv1.Clock) *matchv1.Clock {
	hasLimit := given.GetMoveSeconds() != 0 || given.GetBankSeconds() != 0
	if hasLimit && given.GetStartupSeconds() != 0 {
		return given
	}
	proto.Merge(usual, given) // which copies the fields that are not zero
	return usual
}
