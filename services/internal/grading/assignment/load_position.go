package assignment

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

// maxRecordBytes bounds the file of a record that a position is taken from.
const maxRecordBytes = 8 << 20

// positionKeys say where a match begins: at a step of a record, or after some moves.
type positionKeys struct {
	From  string           `yaml:"from"`
	At    int              `yaml:"at"`
	Moves []yamlfile.Value `yaml:"moves"`
	Seat  int              `yaml:"seat"`
}

// readPosition gives a group the position under a key, if one is written there.
func (p part) readPosition(key string, keys *positionKeys, g *group) (err error) {
	if keys == nil {
		return nil
	}
	g.positionKey = key
	switch fromRecord := keys.From != ""; {
	case fromRecord == (len(keys.Moves) > 0) || fromRecord != p.Has(key+".at"):
		return p.Errorf(key, "write either `{from: RECORD, at: STEP}` or `{moves: [...], seat: N}`")
	case fromRecord:
		g.position, err = p.readRecordedPosition(key, keys)
	default:
		g.position, err = p.readMoves(key, keys)
	}
	if err != nil {
		return err
	}
	g.seat = g.position.ToAct
	if p.Has(key + ".seat") {
		g.seat = keys.Seat
	}
	if p.info.Mode == game.Versus && (g.seat < 1 || g.seat > p.info.Seats) {
		return p.Errorf(key+".seat", "say which seat the submission takes, from 1 to %d, as in `seat: 1`", p.info.Seats)
	}
	return nil
}

func (p part) readMoves(key string, keys *positionKeys) (*game.Position, error) {
	position := new(game.Position)
	for i, move := range keys.Moves {
		action, err := game.ActionOf(p.Kind, move.JSON())
		if err != nil {
			return nil, p.Errorf(item(key+".moves", i), "%w", err)
		}
		position.History = append(position.History, action)
	}
	return position, nil
}

func (p part) readRecordedPosition(key string, keys *positionKeys) (*game.Position, error) {
	record, err := p.readRecord(key+".from", keys.From)
	if err != nil {
		return nil, p.Errorf(key+".from", "%w", err)
	}
	position, err := game.PositionAt(context.Background(), p.Kind, record, keys.At) // it waits for nothing
	if err != nil {
		return nil, p.Errorf(key, "%s: %w", keys.From, err)
	}
	return position, nil
}

// readRecord reads a record in the assignment's folder, and keeps it with the part.
func (p part) readRecord(key, written string) (*referee.Record, error) {
	name, err := pathInside(written)
	if err != nil {
		return nil, err
	}
	data, err := p.read(name, maxRecordBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %.200q in the assignment's folder", name)
	}
	if err != nil {
		return nil, err
	}
	if warning := p.keep(name, map[string][]byte{name: data}); warning != "" {
		p.warn(key, "%s", warning)
	}
	record, err := recordfile.Read(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return record, nil
}

// recordedScenario returns the one scenario of a position from a record. The keys that begin with
// the prefixes may not describe another.
func (p part) recordedScenario(g group, prefixes []string) (scenarioPlans, error) {
	for _, prefix := range prefixes {
		for _, key := range []string{"maps", "settings"} {
			if p.Has(prefix + key) {
				return scenarioPlans{}, p.Errorf(prefix+key, "the position has its record's settings: remove %s", key)
			}
		}
	}
	plans := game.Ready(p.Kind, game.Scenario{Spec: g.position.SetUp})
	return scenarioPlans{kind: p.Kind, plans: plans, settings: p.Section(g.positionKey)}, nil
}

// checkMatch returns an error if a match of a group's scenario i cannot be played.
func (p part) checkMatch(g group, i int, spec *matchv1.Spec) error {
	if err := g.scenarios.check(i, spec); err != nil {
		return err
	}
	if err := game.CheckHistory(p.Kind, spec); err != nil {
		return p.Errorf(g.positionKey, "%w", err)
	}
	return nil
}
