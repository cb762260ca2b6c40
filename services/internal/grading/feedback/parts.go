package feedback

import (
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
)

// Parts returns the points of a whole report's cases, for its row of a gradebook.
func Parts(r grading.Report) (parts []gradebook.Part) {
	for _, c := range r.Cases {
		parts = append(parts, gradebook.Part{Name: c.Name, Score: c.Score, MaxScore: c.MaxScore})
	}
	return parts
}
