package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// ErrSubmitted is returned for new files for an assignment that has submissions.
var ErrSubmitted = errors.New("the assignment has submissions")

// Assignment is a published assignment, without its files.
type Assignment struct {
	ID, Course uint32
	Name       string
	Terms
	Released bool
	// Live is the revision that gives the marks, and Draft that of a regrade, or 0.
	Live, Draft uint32
}

// Terms say when and how an assignment takes submissions.
type Terms struct {
	Zone        string    `json:"zone"`
	Opens       time.Time `json:"opens"`
	Due         time.Time `json:"due"`
	Closes      time.Time `json:"closes,omitzero"`
	PerDay      uint32    `json:"per_day"`
	Counts      string    `json:"counts"`
	Teams       bool      `json:"teams"`
	Leaderboard bool      `json:"leaderboard"`
}

// Files are an assignment's folder as a zip, and the agents in it.
type Files struct {
	Zip    []byte
	Agents []*bundle.Bundle
}

const assignmentColumns = "id, course_id, name, terms, released, live, draft"

func scanAssignment(rows *sql.Rows) (a Assignment, err error) {
	err = rows.Scan(&a.ID, &a.Course, &a.Name, fromJSON{&a.Terms}, &a.Released, &a.Live, &a.Draft)
	return a, err
}

// Assignments returns a course's assignments, from the first that was published.
func (s *Store) Assignments(ctx context.Context, course uint32) ([]Assignment, error) {
	return queryAll(
		ctx,
		s.readers,
		scanAssignment,
		"SELECT "+assignmentColumns+" FROM assignments WHERE course_id = ? ORDER BY id",
		course,
	)
}

// Assignment returns a course's assignment with a name.
func (s *Store) Assignment(ctx context.Context, course uint32, name string) (Assignment, error) {
	return queryOne(
		ctx,
		s.readers,
		scanAssignment,
		"SELECT "+assignmentColumns+" FROM assignments WHERE course_id = ? AND name = ?",
		course,
		name,
	)
}

// Revision returns a revision's zip and era.
func (s *Store) Revision(ctx context.Context, id uint32) (zip []byte, era ResultSet, err error) {
	zip, err = queryOne(ctx, s.readers, func(rows *sql.Rows) (zip []byte, err error) {
		err = rows.Scan(&zip, &era.Assignment, &era.Number)
		return zip, err
	}, "SELECT files, assignment_id, era FROM revisions WHERE id = ?", id)
	return zip, era, err
}

// Publish adds an assignment to the action's course, or changes its terms. With no
// files, it keeps those that it has.
func (s *Store) Publish(ctx context.Context, by Action, name string, terms Terms, files *Files) error {
	encoded, err := json.Marshal(terms)
	if err != nil {
		return err
	}
	return s.act(ctx, by, func(tx *sql.Tx) error {
		const forTeams = `SELECT EXISTS (
			SELECT 1 FROM assignments WHERE course_id = ? AND name = ? AND terms ->> 'teams')`
		hadTeams, err := queryOne(ctx, tx, scanValue[bool], forTeams, by.Course, name)
		if err != nil {
			return err
		}
		id, err := queryOne(
			ctx,
			tx,
			scanValue[uint32],
			`INSERT INTO assignments (course_id, name, terms) VALUES (?, ?, ?)
			ON CONFLICT DO UPDATE SET terms = excluded.terms RETURNING id`,
			by.Course,
			name,
			string(encoded),
		)
		if err == nil && terms.Teams && !hadTeams {
			err = shareEarlierWork(ctx, tx, id)
		}
		if err != nil || files == nil {
			return err
		}
		if submitted, err := hasSubmissions(ctx, tx, id); err != nil {
			return err
		} else if submitted {
			return ErrSubmitted
		}
		if err := s.addDraft(ctx, tx, id, *files, 0); err != nil {
			return err
		}
		return runAll(ctx, tx, []string{applyDraft, dropRevisions, dropResults}, id)
	})
}

// Restate replaces a revision's zip with one that differs only in its statement, so its marks stay.
func (s *Store) Restate(ctx context.Context, revision uint32, zip []byte) error {
	return changeOne(ctx, s.writer, "UPDATE revisions SET files = ? WHERE id = ?", zip, revision)
}

// The steps of a change of revision, for the assignment ?1.
const (
	applyDraft    = "UPDATE assignments SET live = draft, draft = 0 WHERE id = ?1 AND draft != 0"
	discardDraft  = "UPDATE assignments SET draft = 0 WHERE id = ?1"
	dropRevisions = `DELETE FROM revisions WHERE assignment_id = ?1
		AND NOT EXISTS (SELECT 1 FROM assignments WHERE revisions.id IN (live, draft))`
	dropResults = `DELETE FROM results WHERE assignment_id = ?1
		AND era NOT IN (SELECT era FROM revisions WHERE assignment_id = ?1)`
	queueDraft = `INSERT INTO marks (submission_id, revision_id)
		SELECT submissions.id, draft FROM submissions
		JOIN assignments ON assignments.id = assignment_id WHERE assignment_id = ?1`
)

// addDraft makes some files the draft, in the live era or so many after it.
func (s *Store) addDraft(ctx context.Context, tx *sql.Tx, assignment uint32, files Files, eras int) error {
	if err := runAll(ctx, tx, []string{discardDraft, dropRevisions, dropResults}, assignment); err != nil {
		return err
	}
	id, err := queryOne(ctx, tx, scanValue[uint32], `INSERT INTO revisions (assignment_id, era, files)
		VALUES (?1, ?2 + coalesce((SELECT era FROM revisions WHERE assignment_id = ?1), 0), ?3)
		RETURNING id`, assignment, eras, files.Zip)
	if err != nil {
		return err
	}
	for _, agent := range files.Agents {
		if err := s.keepFiles(ctx, tx, agent); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, "INSERT OR IGNORE INTO revision_agents VALUES (?, ?)", id, agent.Sum())
		if err != nil {
			return err
		}
	}
	return changeOne(ctx, tx, "UPDATE assignments SET draft = ? WHERE id = ?", id, assignment)
}

// StartRegrade queues every submission for a new draft, in place of any other. A fresh
// one uses none of the results so far.
func (s *Store) StartRegrade(ctx context.Context, by Action, assignment uint32, files Files, fresh bool) error {
	eras := 0
	if fresh {
		eras = 1
	}
	return s.act(ctx, by, func(tx *sql.Tx) error {
		if err := s.addDraft(ctx, tx, assignment, files, eras); err != nil {
			return err
		}
		return runAll(ctx, tx, []string{queueDraft}, assignment)
	})
}

// ApplyRegrade makes an assignment's draft its live revision.
func (s *Store) ApplyRegrade(ctx context.Context, by Action, assignment uint32) error {
	return s.act(ctx, by, func(tx *sql.Tx) error {
		return runAll(ctx, tx, []string{applyDraft, dropRevisions, dropResults}, assignment)
	})
}

// DiscardRegrade removes an assignment's draft.
func (s *Store) DiscardRegrade(ctx context.Context, by Action, assignment uint32) error {
	return s.act(ctx, by, func(tx *sql.Tx) error {
		return runAll(ctx, tx, []string{discardDraft, dropRevisions, dropResults}, assignment)
	})
}

// Release says whether students see an assignment's hidden points.
func (s *Store) Release(ctx context.Context, by Action, assignment uint32, released bool) error {
	return s.act(ctx, by, func(tx *sql.Tx) error {
		return changeOne(ctx, tx, "UPDATE assignments SET released = ? WHERE id = ?", released, assignment)
	})
}

// Allowance is what the staff have granted a student for an assignment.
type Allowance struct {
	Due    time.Time // zero for no extension
	Score  *float64  // nil for no override
	Reason string    // for the score
}

// Allowances returns an assignment's allowances, by member.
func (s *Store) Allowances(ctx context.Context, assignment uint32) (map[uint32]Allowance, error) {
	all := map[uint32]Allowance{}
	_, err := queryAll(ctx, s.readers, func(rows *sql.Rows) (member uint32, err error) {
		var a Allowance
		err = rows.Scan(&member, instant{&a.Due}, &a.Score, &a.Reason)
		all[member] = a
		return member, err
	}, "SELECT member_id, due_at, score, reason FROM allowances WHERE assignment_id = ?", assignment)
	return all, err
}

// Extend gives some students a due time, or with the zero time takes it away.
func (s *Store) Extend(ctx context.Context, by Action, assignment uint32, students []Member, due time.Time) error {
	return s.actOn(ctx, by, students, func(tx *sql.Tx, m Member) error {
		return changeOne(
			ctx,
			tx,
			"INSERT INTO allowances (assignment_id, member_id, due_at) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET due_at = ?3",
			assignment,
			m.ID,
			sql.NullInt64{Int64: due.UnixMilli(), Valid: !due.IsZero()},
		)
	})
}

// Override sets some students' mark, or with nil leaves it to their submissions.
func (s *Store) Override(
	ctx context.Context,
	by Action,
	assignment uint32,
	students []Member,
	score *float64,
	reason string,
) error {
	return s.actOn(ctx, by, students, func(tx *sql.Tx, m Member) error {
		return changeOne(
			ctx,
			tx,
			`INSERT INTO allowances (assignment_id, member_id, score, reason) VALUES (?1, ?2, ?3, ?4)
			ON CONFLICT DO UPDATE SET score = ?3, reason = ?4`,
			assignment,
			m.ID,
			score,
			reason,
		)
	})
}
