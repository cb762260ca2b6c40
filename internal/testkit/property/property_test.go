package property

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTheCasesRepeat(t *testing.T) {
	var drawn [2][]int
	for run := range drawn {
		Check(t, func(t *rapid.T) { drawn[run] = append(drawn[run], rapid.Int().Draw(t, "n")) })
	}
	if len(drawn[0]) == 0 || !slices.Equal(drawn[0], drawn[1]) {
		t.Errorf("first %v\nand then %v", drawn[0], drawn[1])
	}
}
