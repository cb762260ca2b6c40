package game

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// match is a game in play, whatever its types.
type match interface {
	// apply plays a move, or returns the reason for refusing it.
	apply(seat int, move []byte) error
	// state returns what to tell the referee. An error is a fault in the game.
	state() (*state, error)
}

type typedMatch[Move any, G Game[Move]] struct {
	game  G
	start Start

	legalMoves    []Move // of the latest state
	sentStandings []byte
	sentFrame     frameHistory
}

func (m *typedMatch[Move, G]) apply(seat int, text []byte) error {
	if toAct := m.game.ToAct(); toAct == 0 || seat != toAct {
		return fmt.Errorf("it is not the turn of seat %d", seat)
	}
	var move Move
	if err := decodeMove(text, &move); err != nil {
		return err
	}
	if checker, ok := any(m.game).(Checker[Move]); ok {
		if err := checker.Check(move); err != nil {
			return err
		}
	} else if !slices.ContainsFunc(m.legalMoves, func(legal Move) bool { return reflect.DeepEqual(legal, move) }) {
		return fmt.Errorf("%.60s is not one of the legal moves", text)
	}
	m.game.Apply(move, m.start.Rand)
	return nil
}

func (m *typedMatch[Move, G]) state() (*state, error) {
	s := &state{ToAct: m.game.ToAct()}
	result := m.game.Result()
	if s.ToAct == 0 {
		s.Ending = result.Ending
		s.Report = result.Report
		s.Reusable = true
	} else {
		result.Ranks = nil
		if err := m.addTurn(s); err != nil {
			return nil, err
		}
	}
	standings, err := encodeStandings(result, m.start.Seats)
	if err != nil {
		return nil, err
	}
	if s.ToAct == 0 || result.Metrics != nil && !bytes.Equal(standings, m.sentStandings) {
		s.Seats = standings
		m.sentStandings = standings
	}
	if drawer, ok := any(m.game).(Drawer); ok {
		s.Frame = m.sentFrame.update(drawer.Frame())
	}
	return s, nil
}

// addTurn fills in what the seat that is to act will be sent.
func (m *typedMatch[Move, G]) addTurn(s *state) (err error) {
	s.View = m.game.View()
	m.legalMoves = m.game.LegalMoves()
	if len(m.legalMoves) > 0 {
		// A slice of a byte-sized type would be written as one string.
		moves := make([]any, len(m.legalMoves))
		for i, move := range m.legalMoves {
			moves[i] = move
		}
		s.LegalMoves = moves
	} else if _, ok := any(m.game).(Checker[Move]); !ok {
		return fmt.Errorf("seat %d is to act, but LegalMoves gives no move and the game has no Check", s.ToAct)
	}
	if _, ok := any(m.game).(Copier[G]); ok && m.start.open {
		s.Snapshot, err = snapshot(m.game)
	}
	return err
}

func encodeStandings(result Result, seats int) ([]byte, error) {
	for _, length := range []int{len(result.Ranks), len(result.Metrics)} {
		if length != 0 && length != seats {
			return nil, fmt.Errorf("a list in the Result has %d entries, but there are %d seats", length, seats)
		}
	}
	standings := make([]standing, seats)
	for i, rank := range result.Ranks {
		standings[i].Rank = rank
	}
	for i, metrics := range result.Metrics {
		standings[i].Metrics = metrics
	}
	text, err := json.Marshal(standings)
	if err != nil {
		return nil, fmt.Errorf("a metric is not finite: %v", result.Metrics)
	}
	return text, nil
}
