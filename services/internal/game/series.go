package game

import (
	"encoding/hex"
	"fmt"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Series makes the specs of matches among the same entrants. `play`, tournaments and
// assignments all get their specs from it.
//
// Rivals play each start once from every seat: their seats rotate from one match to the
// next, and a new start is drawn after a full rotation. A team gets a new start each time.
type Series struct {
	Kind     Kind
	Scenario Scenario
	// Seed is the seed of the first match. Each further match takes the next.
	Seed uint32
	// UsualStart is as in Randomness.
	UsualStart bool
	// Position, if set, is where every match begins.
	Position *Position

	// Secret, if set, hides the series: no seed in a spec tells an agent of another.
	Secret Secret
	// Label keeps the secrets of a hidden series of rivals apart from those of other series.
	Label string
}

// Spec returns match n, from 0. It needs one entrant for a team, or one for each seat.
// It copies them, and gives each seat a seed of its own.
func (s Series) Spec(n int, entrants ...*matchv1.Seat) *matchv1.Spec {
	spec := s.SetUp(n)
	for seat := range s.Kind.Info().Seats {
		entrant := proto.CloneOf(entrants[EntrantAt(seat, n, len(entrants))])
		if s.Secret == nil {
			entrant.Seed = DeriveSeed(spec.GetSeed(), "agent", seat+1)
		} else {
			entrant.Seed = s.Secret.Seed("agent", fmt.Sprint(seat+1, "/", s.label(n)))
		}
		spec.Seats = append(spec.Seats, entrant)
	}
	return spec
}

// SetUp returns match n, from 0, with no seats.
func (s Series) SetUp(n int) *matchv1.Spec {
	spec := s.drawSetUp(n)
	if s.Position != nil {
		spec.History = s.Position.History
	}
	return spec
}

func (s Series) drawSetUp(n int) *matchv1.Spec {
	rotationStart := n - n%s.Kind.Info().Entrants()
	random := Randomness{Seed: s.firstSeed() + uint32(rotationStart), UsualStart: s.UsualStart || s.Position != nil}
	if s.Secret != nil {
		key := s.Secret.Key("dice", s.label(rotationStart))
		random.Secret = hex.EncodeToString(key[:])
		return s.setUpWith(random)
	}
	spec := s.setUpWith(random)
	spec.Seed = s.Seed + uint32(n)
	return spec
}

// setUpWith ignores the randomness if a recorded position brings its own.
func (s Series) setUpWith(random Randomness) *matchv1.Spec {
	if s.Position != nil && s.Position.SetUp != nil {
		return proto.CloneOf(s.Position.SetUp)
	}
	return s.Kind.SetUp(s.Scenario, random)
}

// firstSeed returns the seed that the game gets for the first match. In a hidden series it
// comes from the secret, since a game that hides nothing draws its opening from the seed.
func (s Series) firstSeed() uint32 {
	if s.Secret == nil {
		return s.Seed
	}
	return s.Secret.Seed("opening", fmt.Sprint(s.Seed)) >> 1 // which leaves room to count up
}

// label names match n among all that one secret is used for. It does not depend on a
// case's name or place, so cases with the same settings share their matches.
func (s Series) label(n int) string {
	if s.Kind.Info().Mode == Team {
		return fmt.Sprint(s.Seed+uint32(n), "/", s.Scenario.Identity)
	}
	return fmt.Sprint(s.Label, "/", n, s.Scenario.Identity)
}

// EntrantAt returns which of a series' entrants has a seat in match n. All count from 0.
func EntrantAt(seat, n, entrants int) int { return (seat + n) % entrants }

// SeatOf returns the first seat of an entrant in match n of a series. All count from 0.
func SeatOf(entrant, n, entrants int) int { return (entrant + entrants - n%entrants) % entrants }

// RotationWarning returns a warning if a number of games among rivals ends in the middle of
// a rotation of the seats. Otherwise it returns "".
func (i Info) RotationWarning(games int) string {
	switch {
	case games%i.Entrants() == 0:
		return ""
	case i.Entrants() == 2:
		return "with an odd number of games, the last opening is played from one side only"
	}
	return fmt.Sprintf(
		"the number of games is not a multiple of %d, so the last start is not played from every seat",
		i.Seats,
	)
}
