// Package rules is tic-tac-toe. Change it into your own game, and keep game.yaml in step. It is
// not package main, so that agents can import it.
package rules

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/game"
)

// marks has an empty cell, and then each seat's mark.
const marks = ".xo"

var lines = [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

// Settings are those of game.yaml.
type Settings struct {
	First int `json:"first"`
}

// State is a match. Its fields are exported, since agents get a copy of it as JSON. A move is a
// cell, from 0 to 8, row by row.
type State struct {
	Board  string
	Turn   int // the seat that is to act, or 0 at the end
	Winner int
}

// Begin sets up a match. Take any chance from start.Rand.
func Begin(_ game.Start, settings Settings) (*State, error) {
	if settings.First != 1 && settings.First != 2 {
		return nil, errors.New("first must be 1 or 2")
	}
	return &State{Board: ".........", Turn: settings.First}, nil
}

// ToAct returns the seat that is to act, or 0 if the match is over.
func (s *State) ToAct() int { return s.Turn }

// View returns what that seat is shown.
func (s *State) View() any {
	return map[string]string{"board": s.Board, "you": string(marks[s.Turn])}
}

// LegalMoves lists the moves. The SDK refuses any other.
func (s *State) LegalMoves() []int {
	var moves []int
	for cell, mark := range s.Board {
		if mark == '.' {
			moves = append(moves, cell)
		}
	}
	return moves
}

// Apply plays a legal move. Take any chance from its second argument.
func (s *State) Apply(cell int, _ *rand.Rand) {
	mark := marks[s.Turn]
	s.Board = s.Board[:cell] + string(mark) + s.Board[cell+1:]
	for _, line := range lines {
		if s.Board[line[0]] == mark && s.Board[line[1]] == mark && s.Board[line[2]] == mark {
			s.Winner = s.Turn
		}
	}
	if s.Winner == 0 && strings.Contains(s.Board, ".") {
		s.Turn = 3 - s.Turn
	} else {
		s.Turn = 0
	}
}

// Result says how the seats stand. Ending and Ranks count only at the end.
func (s *State) Result() game.Result {
	result := game.Result{Ending: "full_board", Ranks: []int{1, 1}}
	if s.Winner != 0 {
		result = game.Result{Ending: "three_in_a_row", Ranks: []int{2, 2}}
		result.Ranks[s.Winner-1] = 1
	}
	for _, mark := range marks[1:] {
		count := strings.Count(s.Board, string(mark))
		result.Metrics = append(result.Metrics, map[string]float64{"marks": float64(count)})
	}
	return result
}

// Frame draws the board, with the cells that a person may click.
func (s *State) Frame() game.Frame {
	grid := &game.Grid{
		Rows:   []string{s.Board[0:3], s.Board[3:6], s.Board[6:9]},
		Legend: map[string]game.Look{"x": {Symbol: "X", Color: "#f2b5ae"}, "o": {Symbol: "O", Color: "#b3d0f2"}},
	}
	for _, cell := range s.LegalMoves() {
		row, column := cell/3, cell%3
		grid.Clicks = append(grid.Clicks, game.Click{Row: &row, Column: &column, Move: cell})
	}
	return game.Frame{Grid: grid}
}

// Copy lets agents search, and gives the game the opponent mcts.
func (s *State) Copy() *State {
	clone := *s
	return &clone
}
