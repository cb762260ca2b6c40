package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/palestra-arena/palestra/services/internal/grading"
)

// Job is a mark that is not yet graded.
type Job struct {
	Submission, Revision       uint32
	Course, Assignment, Author uint32
	Team                       string
	State                      string
	Regrade                    bool
}

// Jobs returns all that is waiting to be graded, from the oldest.
func (s *Store) Jobs(ctx context.Context) ([]Job, error) {
	return queryAll(ctx, s.readers, func(rows *sql.Rows) (j Job, err error) {
		err = rows.Scan(&j.Submission, &j.Revision, &j.Course, &j.Assignment, &j.Author, &j.Team, &j.State, &j.Regrade)
		return j, err
	}, `SELECT submission_id, revision_id, course_id, assignment_id, coalesce(author_id, 0), team, state, revision_id != live
		FROM marks JOIN submissions ON submissions.id = submission_id JOIN assignments ON assignments.id = assignment_id
		WHERE state != 'graded' AND state != 'failed' ORDER BY submission_id`)
}

// Outcome is what one stage of grading has found.
type Outcome struct {
	State  string // Visible or Graded
	Report grading.Report
	// Unreadable is as in Submission. The report then says why.
	Unreadable bool
}

// SaveOutcome stores a job's outcome. A mark that is graded never changes.
func (s *Store) SaveOutcome(ctx context.Context, j Job, o Outcome) error {
	report, err := json.Marshal(o.Report)
	if err != nil {
		return err
	}
	const save = `UPDATE marks SET state = ?, playable = ?, unreadable = ?, visible_score = ?, score = ?, report = ?
		WHERE submission_id = ? AND revision_id = ? AND state != 'graded'`
	visibleScore := o.Report.For(grading.BeforeRelease).Score
	return changeOne(ctx, s.writer, save,
		o.State, o.Report.Playable(), o.Unreadable, visibleScore, o.Report.Score, report, j.Submission, j.Revision)
}

// Report returns a submission's report so far, or nil.
func (s *Store) Report(ctx context.Context, of Submission) (*grading.Report, error) {
	encoded, err := queryOne(
		ctx,
		s.readers,
		scanValue[[]byte],
		"SELECT report FROM marks WHERE submission_id = ? AND revision_id = ?",
		of.ID,
		of.Revision,
	)
	if encoded == nil {
		return nil, err
	}
	report, err := grading.ParseReport(encoded)
	return &report, err
}

// FailJob sets a job aside, with its cause.
func (s *Store) FailJob(ctx context.Context, j Job, cause string) error {
	return changeOne(
		ctx,
		s.writer,
		"UPDATE marks SET state = 'failed', cause = ? WHERE submission_id = ? AND revision_id = ? AND state != 'graded'",
		cause,
		j.Submission,
		j.Revision,
	)
}

// RetryFailed queues again what failed in the action's course, and counts it.
func (s *Store) RetryFailed(ctx context.Context, by Action) (count int, err error) {
	const inCourse = `revision_id IN (SELECT revisions.id FROM revisions
		JOIN assignments ON assignments.id = assignment_id WHERE course_id = ?) RETURNING 1`
	err = s.act(ctx, by, func(tx *sql.Tx) error {
		for _, statement := range []string{
			"UPDATE marks SET state = 'queued', cause = '' WHERE state = 'failed' AND " + inCourse,
			"DELETE FROM rankings WHERE cause != '' AND " + inCourse,
		} {
			rows, err := queryAll(ctx, tx, scanValue[int], statement, by.Course)
			if err != nil {
				return err
			}
			count += len(rows)
		}
		return nil
	})
	return count, err
}

// The kinds of ranking.
const (
	Ladder          = "ladder"
	ClassTournament = "tournament"
)

// Ranking is how some submissions did against each other.
type Ranking struct {
	Cases map[uint32]grading.Case // by submission
	Cause string                  // why it could not be played
}

// Ranking returns a revision's ranking of a kind, which is empty until it is played.
func (s *Store) Ranking(ctx context.Context, revision uint32, kind string) (r Ranking, err error) {
	_, err = queryAll(ctx, s.readers, func(rows *sql.Rows) (struct{}, error) {
		return struct{}{}, rows.Scan(fromJSON{&r.Cases}, &r.Cause)
	}, "SELECT cases, cause FROM rankings WHERE revision_id = ? AND kind = ?", revision, kind)
	return r, err
}

// SaveRanking stores a revision's ranking of a kind, in place of the last.
func (s *Store) SaveRanking(ctx context.Context, revision uint32, kind string, r Ranking) error {
	cases, err := json.Marshal(r.Cases)
	if err != nil {
		return err
	}
	return changeOne(ctx, s.writer, "REPLACE INTO rankings VALUES (?, ?, ?, ?)", revision, kind, string(cases), r.Cause)
}
