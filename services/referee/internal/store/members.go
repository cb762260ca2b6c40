package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// Member is a student of a course, or one of its staff.
type Member struct {
	ID, Course uint32
	Role       string
	// Token is the name of their token, and HasToken whether that is valid.
	Token    string
	HasToken bool
	Profile  roster.Student
	Dropped  bool
}

// Team returns the key of their team in the roster, or nothing. An assignment has its own Teams.
func (m Member) Team() string { return roster.Fold(m.Profile.Team) }

const memberColumns = `id, course_id, role, token, profile, dropped,
	EXISTS (SELECT 1 FROM tokens WHERE name = token AND tokens.role = members.role AND revoked_at IS NULL)`

func scanMember(rows *sql.Rows) (m Member, err error) {
	err = rows.Scan(&m.ID, &m.Course, &m.Role, &m.Token, fromJSON{&m.Profile}, &m.Dropped, &m.HasToken)
	return m, err
}

// Members returns a course's students and staff, from the first that was added.
func (s *Store) Members(ctx context.Context, course uint32) ([]Member, error) {
	return queryAll(
		ctx,
		s.readers,
		scanMember,
		"SELECT "+memberColumns+" FROM members WHERE course_id = ? ORDER BY id",
		course,
	)
}

// Holder returns the member whose token has a name.
func (s *Store) Holder(ctx context.Context, token string) (Member, error) {
	return queryOne(ctx, s.readers, scanMember, "SELECT "+memberColumns+" FROM members WHERE token = ?", token)
}

// SaveMembers adds members to the action's course, or updates those whose token's
// name it has.
func (s *Store) SaveMembers(ctx context.Context, by Action, members []Member) error {
	// This runs first, so that it also sees the students who are about to come back.
	const withdraw = `UPDATE marks SET withdrawn = 1
		WHERE NOT withdrawn AND revision_id IN (SELECT live FROM assignments WHERE course_id = ?1 AND released)
		AND submission_id IN (SELECT id FROM submissions WHERE author_id IS NULL
			OR author_id IN (SELECT id FROM members WHERE course_id = ?1 AND dropped))`
	return s.act(ctx, by, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, withdraw, by.Course); err != nil {
			return err
		}
		for _, m := range members {
			profile, err := json.Marshal(m.Profile)
			if err != nil {
				return err
			}
			err = changeOne(
				ctx,
				tx,
				`INSERT INTO members (course_id, role, token, team, profile, dropped) VALUES (?, ?, ?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET team = excluded.team, profile = excluded.profile, dropped = excluded.dropped`,
				by.Course,
				m.Role,
				m.Token,
				m.Team(),
				string(profile),
				m.Dropped,
			)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// ReplaceTokens ends some members' tokens, and returns their hashes. A member who has
// a hash in fresh, by id, gets that token instead.
func (s *Store) ReplaceTokens(
	ctx context.Context,
	by Action,
	members []Member,
	fresh map[uint32][]byte,
) (ended [][]byte, err error) {
	err = s.actOn(ctx, by, members, func(tx *sql.Tx, m Member) error {
		old, err := queryAll(
			ctx,
			tx,
			scanValue[[]byte],
			"DELETE FROM tokens WHERE name = ? AND role = ? RETURNING hash",
			m.Token,
			m.Role,
		)
		ended = append(ended, old...)
		if err != nil || fresh[m.ID] == nil {
			return err
		}
		return s.addToken(ctx, tx, m.Token, m.Role, fresh[m.ID])
	})
	return ended, err
}

// Erase removes a member, with their submissions, files, matches and reports, and takes
// them out of the audit log. What they sent for a team stays while the team has others.
func (s *Store) Erase(ctx context.Context, by Action, m Member) (Erased, error) {
	var erased Erased
	err := s.act(ctx, by, func(tx *sql.Tx) error {
		agents, err := queryAll(ctx, tx, scanValue[string], `DELETE FROM submissions
			WHERE assignment_id IN (SELECT id FROM assignments WHERE course_id = ?2) AND (author_id = ?1 OR author_id IS NULL)
			AND (team = '' OR team NOT IN (
				SELECT team FROM teams WHERE assignment_id = submissions.assignment_id AND member_id != ?1
			)) RETURNING agent`, m.ID, m.Course)
		if err != nil {
			return err
		}
		if erased, err = s.eraseUploads(ctx, tx, agents); err != nil {
			return err
		}
		return runAll(
			ctx,
			tx,
			[]string{
				leaveExtensions,
				"UPDATE actions SET detail = '' WHERE member_id = ?",
				"DELETE FROM members WHERE id = ?",
			},
			m.ID,
		)
	})
	if err != nil {
		return Erased{}, err
	}
	return erased, s.reclaim(ctx)
}
