package store

import (
	"context"
	"database/sql"
)

// DeleteAssignment removes an assignment with its submissions, reports and matches. Their files
// go too, unless another assignment or the server's own matches have them.
func (s *Store) DeleteAssignment(ctx context.Context, by Action, assignment uint32) error {
	const (
		uploadsOf = `SELECT agent FROM submissions WHERE assignment_id = ?1
			UNION SELECT agent FROM revision_agents JOIN revisions ON id = revision_id WHERE assignment_id = ?1`
		dropUploads = "DELETE FROM uploads WHERE sha256 IN (SELECT value FROM json_each(?)) AND " + inNoCourse + `
			AND sha256 NOT IN (SELECT sha256 FROM uploaders) AND sha256 NOT IN (SELECT sha256 FROM match_files)
			AND NOT EXISTS (SELECT 1 FROM tournaments WHERE instr(definition, CAST(sha256 AS BLOB)))`
	)
	err := s.act(ctx, by, func(tx *sql.Tx) error {
		sums, err := queryAll(ctx, tx, scanValue[string], uploadsOf, assignment)
		if err != nil {
			return err
		}
		err = runAll(ctx, tx, []string{
			"DELETE FROM submissions WHERE assignment_id = ?",
			"DELETE FROM results WHERE assignment_id = ?",
			"DELETE FROM revisions WHERE assignment_id = ?",
			"DELETE FROM allowances WHERE assignment_id = ?",
			"DELETE FROM teams WHERE assignment_id = ?",
			"DELETE FROM assignments WHERE id = ?",
		}, assignment)
		if err != nil {
			return err
		}
		return runAll(ctx, tx, []string{dropUploads}, toJSON(sums))
	})
	if err != nil {
		return err
	}
	return s.reclaim(ctx)
}

// DeleteCourse removes a course that has no assignments, with its members and its audit log.
// The members' tokens must have been revoked.
func (s *Store) DeleteCourse(ctx context.Context, course uint32) error {
	err := s.write(ctx, func(tx *sql.Tx) error {
		return runAll(ctx, tx, []string{
			"DELETE FROM actions WHERE course_id = ?",
			"DELETE FROM members WHERE course_id = ?",
			"DELETE FROM courses WHERE id = ?",
		}, course)
	})
	if err != nil {
		return err
	}
	return s.reclaim(ctx)
}
