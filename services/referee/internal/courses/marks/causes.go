package marks

import (
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
)

// SharedCauses returns a line for each cause of failure that many of a class's counted submissions
// have. A team's submission counts once, and one that still waits does not count.
func SharedCauses(marks []Mark) []string {
	var causes feedback.Causes
	seen := map[uint32]bool{}
	for _, m := range marks {
		if seen[m.Counted] {
			continue
		}
		seen[m.Counted] = true
		if m.Whole != nil {
			causes.Count(*m.Whole)
		} else if m.Status == mark.StatusError {
			causes.CountUngraded(m.Status, m.Note)
		}
	}
	return causes.Shared()
}
