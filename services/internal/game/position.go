package game

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// maxHistoryBytes bounds the actions that lead to a position, so that a spec fits in one message.
const maxHistoryBytes = 2 << 20

// Position is a place in a match, from which agents play on. It is given by the actions that lead
// to it, so it needs nothing from the game but its rules.
type Position struct {
	// SetUp is the set-up of a recorded match, with its randomness and without seats. If it is nil,
	// the actions are played from a scenario's usual start.
	SetUp *matchv1.Spec
	// History is shared among specs, so it must not be changed.
	History []*agentv1.Action
	// ToAct is the seat that is to act there, from 1.
	ToAct int
}

// ErrOver is wrapped by the error for a position that leaves nothing to play.
var ErrOver = errors.New("the match is over")

// PositionAt returns the position after the first steps of a record. It runs no program.
func PositionAt(ctx context.Context, kind Kind, record *referee.Record, steps int) (*Position, error) {
	setUp, err := setUpFor(kind, record.Header)
	if err != nil {
		return nil, err
	}
	if steps < 0 || steps > record.Len() {
		return nil, fmt.Errorf("the record has %d steps, so there is no position after step %d", record.Len(), steps)
	}
	match, err := Playback(ctx, kind, record.Header)
	if err != nil {
		return nil, unplayable(err)
	}
	defer match.Close()
	position := &Position{SetUp: setUp}
	for number, step := range record.Steps(0) {
		if number > steps {
			break
		}
		if err := referee.Replay(match, number, step); err != nil {
			return nil, err
		}
		position.History = append(position.History, &agentv1.Action{Move: step.GetAction().GetMove()})
	}
	position.ToAct = match.ToAct()
	if position.ToAct == 0 {
		return nil, fmt.Errorf("%w after step %d", ErrOver, steps)
	}
	return position, checkHistorySize(position.History)
}

// setUpFor returns a record's set-up for a game as it is now. Its files and its agents may have
// changed since the record was made, but not the revision of its rules.
func setUpFor(kind Kind, header *matchv1.Header) (*matchv1.Spec, error) {
	info, recorded := kind.Info(), header.GetSpec()
	switch {
	case NameOf(recorded) != info.Name:
		return nil, fmt.Errorf("the record is of %.40q, and not of %s", NameOf(recorded), info.Name)
	case header.GetRulesRevision() != info.Revision:
		const format = "the record has revision %d of the rules, and the game has revision %d"
		return nil, fmt.Errorf(format, header.GetRulesRevision(), info.Revision)
	case len(recorded.GetSeats()) != info.Seats:
		return nil, fmt.Errorf("the record has %d seats, and not %d", len(recorded.GetSeats()), info.Seats)
	}
	setUp := proto.CloneOf(&matchv1.Spec{Setup: recorded.GetSetup()})
	if custom, definition := setUp.GetCustom(), DefinitionOf(kind); custom != nil && definition != nil {
		maxTurns := custom.GetDefinition().GetMaxTurns() // a setting may have changed it
		custom.Definition = proto.CloneOf(definition)
		custom.Definition.MaxTurns = maxTurns
	}
	return setUp, nil
}

// ActionOf returns the action for a move in the types of encoding/json. A game with messages of its
// own takes the fields of its move, as in {"action": "left"}.
func ActionOf(kind Kind, move any) (*agentv1.Action, error) {
	fields := map[string]any{"custom": map[string]any{"move": move}}
	action := new(agentv1.Action)
	name := kind.Info().Name
	own := action.ProtoReflect().Descriptor().Fields().ByTextName(name)
	if own != nil && DefinitionOf(kind) == nil {
		fields = map[string]any{name: move}
	}
	line, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	_, err = jsonlines.DecodeInto(line, action)
	return action, err
}

func checkHistorySize(history []*agentv1.Action) error {
	if size := proto.Size(&matchv1.Spec{History: history}); size > maxHistoryBytes {
		return fmt.Errorf(
			"the moves before the position have %d bytes, and the limit is %d MiB",
			size,
			maxHistoryBytes>>20,
		)
	}
	return nil
}

// CheckHistory returns an error if the agents cannot play on after a spec's history. It runs no
// program, so if the game is one, only its match will show a move that is not legal.
func CheckHistory(kind Kind, spec *matchv1.Spec) error {
	history := spec.GetHistory()
	if err := checkHistorySize(history); err != nil || len(history) == 0 || IsProgram(spec) {
		return err
	}
	match, err := kind.Start(context.Background(), spec) // built-in rules wait for nothing
	if err != nil {
		return err
	}
	defer match.Close()
	return referee.ApplyHistory(match, history, func(int) {})
}
