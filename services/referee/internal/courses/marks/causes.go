package marks

import (
	"fmt"
	"strings"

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
		} else if m.Status == mark.StatusError || m.Status == mark.StatusUnreadable {
			causes.CountUngraded(m.Status, m.Note)
		}
	}
	return causes.Shared()
}

// Unreadable returns a line for each student who has no mark because no agent was found in their files.
func Unreadable(marks []Mark) (lines []string) {
	for _, m := range marks {
		if m.Status == mark.StatusUnreadable {
			lines = append(lines, fmt.Sprintf("%s has no mark (%s, submission %d): %s. Have them submit again, "+
				"or set the mark with `palestra course override`",
				m.Student.ID, m.Status, m.Counted, strings.TrimSuffix(m.Note, ".")))
		}
	}
	return lines
}
