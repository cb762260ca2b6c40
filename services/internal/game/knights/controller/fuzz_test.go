package controller_test

import (
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
)

// A state that is accepted has a move for the side that it says is to move.
func FuzzParseState(f *testing.F) {
	f.Add(corpus.Values[struct{ Argv string }](f, corpus.Path("knights/states.jsonl"))[0].Argv)
	f.Add(`[{"ids": [[200, null]], "my_knights_dict": {"200": [0, 0]}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		state, err := controller.ParseState(text)
		if err != nil {
			return
		}
		position, err := state.Position(0)
		if err == nil && (position.ToMove() != state.ToMove || len(position.AppendMoves(nil)) == 0) {
			t.Errorf("got %+v", state)
		}
	})
}
