// Package controller speaks the knight course's controller interface: a state as
// one JSON argument, and a move as one JSON reply.
package controller

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// MaxStateBytes bounds a state. The course's take under 2,000.
const MaxStateBytes = 1 << 20

// State is what a controller is told.
type State struct {
	Board  [64]knights.ID
	ToMove knights.Player
	// TimeLess is the seconds left for the move, or 0 if the state does not say.
	TimeLess float64
}

// stateJSON has its ids as floats, since a program may write 100 as 100.0 or 1e2.
type stateJSON struct {
	IDs      [][]float64          `json:"ids"`
	Mine     [][]float64          `json:"my_knights"`
	MineByID map[string][]float64 `json:"my_knights_dict"`
	TimeLess float64              `json:"time_less"`
}

// ParseState reads a state as the course's referee sends it, or as people keep it
// in files: perhaps in a one-element array, or with the quotes escaped by Windows.
func ParseState(text string) (State, error) {
	if len(text) > MaxStateBytes {
		return State{}, fmt.Errorf("the state is larger than the limit of %d bytes", MaxStateBytes)
	}
	if err := textfile.Check(text); err != nil {
		return State{}, err
	}
	text = strings.TrimRight(strings.ReplaceAll(text, `\"`, `"`), " \t\r\n")
	if unquoted, ok := strings.CutPrefix(text, "'"); ok { // cmd.exe keeps single quotes
		text = strings.TrimSuffix(unquoted, "'")
	}
	states := make([]stateJSON, 1)
	var into any = &states[0]
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		into = &states
	}
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return State{}, explain(text, err)
	}
	if len(states) != 1 {
		return State{}, fmt.Errorf("expected one state in the array, and found %d", len(states))
	}
	return states[0].state()
}

func explain(text string, err error) error {
	line := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: the state is not JSON: %w", line(syntax.Offset), err)
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && kind.Field != "" {
		return fmt.Errorf("line %d: %q has an unexpected %s in it", line(kind.Offset), kind.Field, kind.Value)
	}
	return errors.New(`the state must be a JSON object with "ids" and "my_knights_dict"`)
}

func (j stateJSON) state() (State, error) {
	s := State{TimeLess: j.TimeLess}
	if len(j.IDs) != 8 {
		return s, fmt.Errorf(`"ids" must have 8 rows, and has %d`, len(j.IDs))
	}
	for y, row := range j.IDs {
		if len(row) != 8 {
			return s, fmt.Errorf(`row %d of "ids" must have 8 squares, and has %d`, y, len(row))
		}
		ids, err := toIDs("ids", row)
		if err != nil {
			return s, err
		}
		copy(s.Board[8*y:], ids)
	}
	mine, err := j.myKnights()
	if err != nil {
		return s, err
	}
	for _, id := range mine {
		switch owner := id.Owner(); {
		case owner == 0:
		case s.ToMove == owner.Other():
			return s, errors.New(`"my_knights" and "my_knights_dict" must hold one side only: the side to move`)
		default:
			s.ToMove = owner
		}
	}
	if s.ToMove == 0 {
		return s, errors.New(`"my_knights_dict" must list the knights of the side to move`)
	}
	return s, nil
}

// myKnights returns the ids in both of the state's lists of the side to move.
func (j stateJSON) myKnights() ([]knights.ID, error) {
	ids, err := toIDs("my_knights", slices.Concat(j.Mine...))
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(j.MineByID)) {
		id, err := wholeNumber("my_knights_dict", []byte(key))
		if err != nil {
			return nil, fmt.Errorf("a key of %w", err)
		}
		ids = append(ids, knights.ID(id))
	}
	return ids, nil
}

func toIDs(key string, numbers []float64) ([]knights.ID, error) {
	ids := make([]knights.ID, len(numbers))
	for i, number := range numbers {
		if number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
			return nil, fmt.Errorf("%q has %v in it, which is not a knight's id", key, number)
		}
		ids[i] = knights.ID(number)
	}
	return ids, nil
}

// Position returns the state as a position. A state has no ply number, so the caller gives one. If
// the other side moves on that ply, the next ply is used.
func (s State) Position(ply int) (knights.Position, error) {
	if ply%2 != int(s.ToMove)%2 {
		ply++
	}
	position, err := knights.NewPosition(s.Board, ply)
	if err == nil && position.Over() {
		err = errors.New("the game is already over")
	}
	return position, err
}

// Reply returns a move as a controller prints it.
func Reply(m knights.Move) string {
	return fmt.Sprintf(`{"knight_id": %d, "knight_movement": %d}`, m.Knight, m.Movement)
}
