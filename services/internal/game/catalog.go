package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

// Catalog is the games that a program offers. The first is the one that examples use.
type Catalog []Kind

// Names returns the games' names.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, kind := range c {
		names[i] = kind.Info().Name
	}
	return names
}

// Named returns the game with a name, in any letter case.
func (c Catalog) Named(name string) (Kind, error) {
	for _, kind := range c {
		if strings.EqualFold(kind.Info().Name, name) {
			return kind, nil
		}
	}
	return nil, fmt.Errorf("there is no game called %.40q: use %s", name, english.WordSeries(c.Names(), "or"))
}

// With returns a catalog that also has a game, in place of any other of its name.
func (c Catalog) With(kind Kind) Catalog {
	sameName := func(other Kind) bool { return other.Info().Name == kind.Info().Name }
	return append(slices.DeleteFunc(slices.Clone(c), sameName), kind)
}

// Of returns the game that a spec sets up. If that is a program, the catalog need not have it,
// since the spec describes it.
func (c Catalog) Of(spec *matchv1.Spec) (Kind, error) {
	if IsProgram(spec) {
		return c.describedBy(spec.GetCustom())
	}
	name := NameOf(spec)
	for _, kind := range c {
		if kind.Info().Name == name {
			return kind, nil
		}
	}
	return nil, errors.New("the spec sets up no game that this Palestra knows")
}

func (c Catalog) describedBy(setup *matchv1.CustomSetup) (Kind, error) {
	if err := c.CheckNewName(setup.GetGame()); err != nil {
		return nil, err
	}
	if err := protocol.CheckDefinition(setup.GetGame(), setup.GetDefinition()); err != nil {
		return nil, fmt.Errorf("the spec's game is defined wrongly: %w", err)
	}
	return Defined{Setup: setup}, nil
}

// CheckNewName returns an error if a built-in game has a name, so that a program may not.
func (c Catalog) CheckNewName(name string) error {
	kind, _ := c.Named(name) // nil if there is none
	if kind != nil && !isProgram(DefinitionOf(kind)) {
		return fmt.Errorf("a built-in game is called %s: give yours another name", name)
	}
	return nil
}

// NameOf returns the name of the game that a spec sets up, or "" if it sets up none.
func NameOf(spec *matchv1.Spec) string {
	if custom := spec.GetCustom(); custom != nil {
		return custom.GetGame()
	}
	// Every other arm of the oneof has the name of its game.
	message := spec.ProtoReflect()
	arm := message.WhichOneof(message.Descriptor().Oneofs().ByName("setup"))
	if arm == nil {
		return ""
	}
	return string(arm.Name())
}

// Inspect returns a spec's game, or an error if the set-up, the number of seats or the history
// is wrong. It runs no program.
func (c Catalog) Inspect(spec *matchv1.Spec) (Kind, error) {
	kind, err := c.Of(spec)
	if err != nil {
		return nil, err
	}
	if err := kind.Inspect(spec); err != nil {
		return nil, err
	}
	info := kind.Info()
	if len(spec.GetSeats()) != info.Seats {
		return nil, fmt.Errorf("%s has %d seats, not %d", info.Name, info.Seats, len(spec.GetSeats()))
	}
	if err := CheckHistory(kind, spec); err != nil {
		return nil, err
	}
	return kind, nil
}

// Start begins the match that a spec sets up. The caller must close the instance.
func (c Catalog) Start(ctx context.Context, spec *matchv1.Spec) (Instance, error) {
	kind, err := c.Of(spec)
	if err != nil {
		return nil, err
	}
	return kind.Start(ctx, spec)
}

// Playback returns the start of a recorded match, to which referee.Replay can apply the steps.
// It runs no program: if the record has the game's states, it plays those back.
func Playback(ctx context.Context, kind Kind, header *matchv1.Header) (Instance, error) {
	if header.GetSpec().GetCustom().GetDefinition() == nil {
		return kind.Start(ctx, header.GetSpec())
	}
	match, err := protocol.Playback(header)
	if err != nil {
		return nil, err
	}
	return match, nil
}

// Verify replays a record, and returns an error unless every step and the result follow
// from the rules. It runs no program. If the game is one, it checks only that the result
// follows from the record's states.
func (c Catalog) Verify(ctx context.Context, record *referee.Record) error {
	spec := record.Header.GetSpec()
	kind, err := c.Of(spec)
	if err != nil {
		return unplayable(err)
	}
	if IsProgram(spec) {
		return VerifyWith(record, func() (Instance, error) { return Playback(ctx, kind, record.Header) })
	}
	return VerifyWith(record, func() (Instance, error) { return kind.Start(ctx, spec) })
}

// VerifyWith is Catalog.Verify in a match that the caller starts from the record's spec.
func VerifyWith(record *referee.Record, start func() (Instance, error)) error {
	instance, err := start()
	if err != nil {
		return unplayable(err)
	}
	defer instance.Close()
	if stateful, ok := instance.(referee.StateGame); ok {
		err := protocol.Compare(record.Header.GetState(), stateful.State())
		if difference, ok := errors.AsType[*referee.Difference](err); ok {
			return &referee.Difference{Step: 1, Detail: "before it, " + difference.Detail}
		}
	}
	return referee.Verify(record, instance)
}

func unplayable(err error) error { return fmt.Errorf("the record's set-up cannot be played: %w", err) }
