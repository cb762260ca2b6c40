package tournament_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// Allocations stand in for time: drawing one of these maps would make many thousands.
func TestSizesAloneRefuseBeforeAnyMapIsDrawn(t *testing.T) {
	const start = "game: belkan\nagents: [random]\nmaps:\n- {size: 1000, seed: 1}\n- {size: 1000, seed: 2}\n"
	for more, want := range map[string]string{
		"- {size: 1000, seed: 3}\n- {size: 1000, seed: 4}": "cells in all",
		"- {size: 1000, seed: 3}\n- {size: 380}":           "the limit is 3145728",
		"- {size: 5000}":                                   "size must be from",
		"- {size: 1000, seed: 2}":                          "a name of its own",
		"steps: 0":                                         "the number of steps",
	} {
		path := filepath.Join(folderWith(t, "cup.yaml", start+more), "cup.yaml")
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = tournament.Read(t.Context(), catalog(), path) })
		if err == nil || !strings.Contains(err.Error(), want) || allocations > 3000 {
			t.Errorf("%q gave %v after %g allocations", more, err, allocations)
		}
	}
}
