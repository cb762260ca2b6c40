package terminal

import (
	"strconv"
	"strings"

	sdk "github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/referee"
)

// Report returns the game's own account of a finished match, with the agents' thinking time
// filled in. It is empty if the game gives none, or if the match did not reach its last state.
func Report(record *referee.Record) string {
	last := record.Header.GetState()
	for _, step := range record.Steps(max(0, record.Len()-1)) {
		last = step.GetState()
	}
	var seconds float64
	for _, seat := range record.Result.GetSeats() {
		seconds += seat.GetThinkSeconds()
	}
	const digits = 6 // as C prints a number by default
	text := plain.Lines(last.GetReport(), rpc.MaxMessageBytes)
	return strings.ReplaceAll(text, sdk.ThinkSeconds, strconv.FormatFloat(seconds, 'g', digits, 64))
}
