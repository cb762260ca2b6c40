package agentcheck

import (
	"fmt"

	"github.com/palestra-arena/palestra/services/internal/author/checklist"
)

// Report is all that was found. Its checks are files, start, actions, stdout, rejection, speed
// and end.
type Report struct {
	Agent string `json:"agent"`
	Game  string `json:"game,omitempty"`
	checklist.List
}

// String returns the report for a terminal.
func (r *Report) String() string {
	return r.Text(fmt.Sprintf("%s is ready to play %s.", r.Agent, r.Game))
}
