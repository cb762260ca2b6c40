package store

import (
	"context"
	"database/sql"
)

// droppedCause is the cause of a failed mark whose grading the staff have given up.
const droppedCause = "the staff dropped it from the queue"

// IsDropped reports whether the staff have given up grading a submission.
func (s Submission) IsDropped() bool { return s.State == Failed && s.Cause == droppedCause }

// DropJobs sets a submission aside in each revision that has not graded it. It then has no
// mark there, and is in no ranking, until RetryFailed. It returns ErrNotFound if there is none.
func (s *Store) DropJobs(ctx context.Context, by Action, submission uint32) error {
	return s.act(ctx, by, func(tx *sql.Tx) error {
		return changeOne(ctx, tx,
			"UPDATE marks SET state = 'failed', cause = ?, playable = 0 WHERE submission_id = ? AND state != 'graded'",
			droppedCause, submission)
	})
}
