package controller_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
)

func TestAWholeNumberInAStateMayHaveAPoint(t *testing.T) {
	state := func(id, square string) string {
		rows := "[" + id + ",0,0,0,0,0,0,200]" + strings.Repeat(",[null,0,0,0,0,0,0,0]", 7)
		return `{"ids":[` + rows + `],"my_knights":[[` + id + `]],"my_knights_dict":{"` + id + `":` + square + `}}`
	}
	want, err := controller.ParseState(state("100", "[0,0]"))
	if err != nil || want.Board[0] != 100 {
		t.Fatal(want, err)
	}
	for _, id := range []string{"100.0", "1e2"} {
		if got, err := controller.ParseState(state(id, "[0.0,0.0]")); err != nil || got != want {
			t.Errorf("%s gave %v, %v", id, got, err)
		}
	}
	if _, err := controller.ParseState(state("100.5", "[0,0]")); err == nil || !strings.Contains(err.Error(), "100.5") {
		t.Errorf("100.5 gave %v", err)
	}
}
