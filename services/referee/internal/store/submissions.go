package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// The states of a submission's mark, after Queued.
const (
	Visible = "visible" // its visible cases are graded
	Graded  = "graded"
	Failed  = "failed" // by the server's fault
)

// Submission is a submission, and how it stands in one revision.
type Submission struct {
	ID, Assignment       uint32
	Author               uint32 // 0 if they have been erased
	AuthorID, AuthorName string
	Team                 string
	Sum                  string
	Size                 int64
	RequestID            string
	ReceivedAt           time.Time

	Revision     uint32
	State, Cause string
	// Playable is whether its report has matches.
	Playable            bool
	VisibleScore, Score float64
	// Withdrawn is whether its author has been out of the course while this revision's marks were released.
	Withdrawn bool
	// Unreadable is whether grading could not tell what the agent in its files is. It then earns no mark.
	Unreadable bool
}

const (
	submissionColumns = `submissions.id, assignment_id, coalesce(author_id, 0),
		coalesce(profile ->> 'id', ''), coalesce(profile ->> 'name', ''),
		submissions.team, agent, size, request_id, received_at,
		revision_id, state, cause, playable, visible_score, score, withdrawn, unreadable`
	submissionTables = " FROM submissions JOIN marks ON submission_id = submissions.id LEFT JOIN members ON members.id = author_id "

	selectSubmissions = "SELECT " + submissionColumns + submissionTables
	liveRevision      = "revision_id = (SELECT live FROM assignments WHERE id = assignment_id)"
	// Those of the assignment ?1 that are by the student ?2 or the team ?3.
	ownSubmissions = `submissions.id IN (SELECT id FROM submissions WHERE author_id = ?2 AND +assignment_id = ?1
		UNION SELECT id FROM submissions WHERE assignment_id = ?1 AND team = ?3 AND ?3 != '')`
)

func scanSubmission(rows *sql.Rows) (s Submission, err error) {
	err = rows.Scan(&s.ID, &s.Assignment, &s.Author, &s.AuthorID, &s.AuthorName, &s.Team, &s.Sum, &s.Size,
		&s.RequestID, instant{&s.ReceivedAt}, &s.Revision, &s.State, &s.Cause, &s.Playable, &s.VisibleScore, &s.Score,
		&s.Withdrawn, &s.Unreadable)
	return s, err
}

// AddSubmission stores a submission with its files and queues it, durably, if admit allows that after its author's
// and team's others. It belongs to the team that its author is in at that moment. If it repeats an earlier
// submission, AddSubmission returns that one instead.
func (s *Store) AddSubmission(
	ctx context.Context, sent Submission, files *bundle.Bundle, admit func(others []Submission) error,
) (stored Submission, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, fixTeams, sent.Assignment); err != nil {
			return err
		}
		team, err := teamName(ctx, tx, sent.Assignment, sent.Author)
		if err != nil {
			return err
		}
		sent.Team = roster.Fold(team)
		others, err := submissionsOf(ctx, tx, sent.Assignment, sent.Author, sent.Team)
		if err != nil {
			return err
		}
		if earlier, repeats := sent.Repeats(others); repeats {
			stored = earlier
			return nil
		}
		if err := admit(others); err != nil {
			return err
		}
		if err := s.keepFiles(ctx, tx, files); err != nil {
			return err
		}
		id, err := queryOne(
			ctx,
			tx,
			scanValue[uint32],
			`INSERT INTO submissions (assignment_id, author_id, team, agent, size, request_id, received_at)
			VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			sent.Assignment,
			sent.Author,
			sent.Team,
			files.Sum(),
			len(files.Bytes()),
			sent.RequestID,
			sent.ReceivedAt.UnixMilli(),
		)
		if err != nil {
			return err
		}
		err = changeOne(
			ctx,
			tx,
			"INSERT INTO marks (submission_id, revision_id) SELECT ?, id FROM revisions WHERE assignment_id = ?",
			id,
			sent.Assignment,
		)
		if err != nil {
			return err
		}
		stored, err = submission(ctx, tx, id)
		return err
	})
	return stored, err
}

// repeatWindow is how long the same files count as a double click. The second upload of one may be slow.
const repeatWindow = 10 * time.Minute

// Repeats returns the submission that a new one repeats, among some work that is ordered from the oldest. That is
// its author's with the same request id. If the new one has a Sum, it may also be the newest, when that is its
// author's, is recent, and has the same files.
func (s Submission) Repeats(work []Submission) (Submission, bool) {
	for i, earlier := range work {
		sameRequest := s.RequestID != "" && s.RequestID == earlier.RequestID
		doubleClick := i == len(work)-1 && s.Sum == earlier.Sum && s.ReceivedAt.Sub(earlier.ReceivedAt) < repeatWindow
		if s.Author == earlier.Author && (sameRequest || doubleClick) {
			return earlier, true
		}
	}
	return Submission{}, false
}

func hasSubmissions(ctx context.Context, db querier, assignment uint32) (bool, error) {
	const query = "SELECT EXISTS (SELECT 1 FROM submissions WHERE assignment_id = ?)"
	return queryOne(ctx, db, scanValue[bool], query, assignment)
}

// keepFiles stores files as an upload that is nobody's, where workers find them.
func (s *Store) keepFiles(ctx context.Context, tx *sql.Tx, files *bundle.Bundle) error {
	_, err := tx.ExecContext(
		ctx,
		"INSERT OR IGNORE INTO uploads VALUES (?, '', ?, ?)",
		files.Sum(),
		s.stamp(),
		files.Bytes(),
	)
	return err
}

// Submission returns a submission as it stands in the live revision.
func (s *Store) Submission(ctx context.Context, id uint32) (Submission, error) {
	return submission(ctx, s.readers, id)
}

func submission(ctx context.Context, db querier, id uint32) (Submission, error) {
	return queryOne(ctx, db, scanSubmission, selectSubmissions+"WHERE submissions.id = ? AND "+liveRevision, id)
}

// Whereabouts returns the names of a submission's course and assignment.
func (s *Store) Whereabouts(ctx context.Context, id uint32) (course, assignment string, err error) {
	course, err = queryOne(ctx, s.readers, func(rows *sql.Rows) (course string, err error) {
		err = rows.Scan(&course, &assignment)
		return course, err
	}, `SELECT courses.name, assignments.name FROM submissions
		JOIN assignments ON assignments.id = assignment_id JOIN courses ON courses.id = course_id WHERE submissions.id = ?`, id)
	return course, assignment, err
}

// Submissions returns an assignment's submissions in a revision, from the oldest.
func (s *Store) Submissions(ctx context.Context, assignment, revision uint32) ([]Submission, error) {
	return queryAll(
		ctx,
		s.readers,
		scanSubmission,
		selectSubmissions+"WHERE assignment_id = ? AND revision_id = ? ORDER BY received_at, submissions.id",
		assignment,
		revision,
	)
}

// Ungraded returns an assignment's submissions once for each revision that has not graded them.
func (s *Store) Ungraded(ctx context.Context, assignment uint32) ([]Submission, error) {
	return queryAll(
		ctx,
		s.readers,
		scanSubmission,
		selectSubmissions+"WHERE assignment_id = ? AND state != 'graded' ORDER BY submissions.id, revision_id",
		assignment,
	)
}

// SubmissionsOf is Submissions for one student and their team, in the live revision.
func (s *Store) SubmissionsOf(ctx context.Context, assignment, member uint32, team string) ([]Submission, error) {
	return submissionsOf(ctx, s.readers, assignment, member, team)
}

func submissionsOf(ctx context.Context, db querier, assignment, member uint32, team string) ([]Submission, error) {
	const query = selectSubmissions + "WHERE " + ownSubmissions + " AND " + liveRevision +
		" ORDER BY received_at, submissions.id"
	return queryAll(ctx, db, scanSubmission, query, assignment, member, team)
}
