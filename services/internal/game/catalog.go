package game

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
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

// Of returns the game that a spec sets up.
func (c Catalog) Of(spec *matchv1.Spec) (Kind, error) {
	name := NameOf(spec)
	for _, kind := range c {
		if kind.Info().Name == name {
			return kind, nil
		}
	}
	return nil, errors.New("the spec sets up no game that this Palestra knows")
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

// Inspect returns a spec's game, or an error if the set-up or the number of seats is
// wrong. It runs no program.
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

// Verify replays a record, and returns an error unless every step and the result follow
// from the rules.
func (c Catalog) Verify(ctx context.Context, record *referee.Record) error {
	instance, err := c.Start(ctx, record.Header.GetSpec())
	if err != nil {
		return fmt.Errorf("the record's set-up cannot be played: %w", err)
	}
	defer instance.Close()
	return referee.Verify(record, instance)
}
