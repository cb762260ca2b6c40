package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// Teams maps a student's id to the name of their team in one assignment. A student with no name works alone.
//
// A team assignment follows the roster until its first submission. That fixes its teams, and from then on only
// ChangeTeams changes them. Students who join the course later work alone in it.
type Teams map[uint32]string

// Key returns what a student has in common with the rest of their team, or nothing.
func (t Teams) Key(member uint32) string { return roster.Fold(t[member]) }

// These statements are for the assignment ?1. The first three give rows like those of the table teams.
const (
	rosterTeams = `SELECT assignments.id, members.id AS member_id, team, coalesce(profile ->> 'team', '') AS name
		FROM assignments JOIN members USING (course_id)
		WHERE assignments.id = ?1 AND terms ->> 'teams' AND role = 'student'
		AND NOT EXISTS (SELECT 1 FROM teams WHERE assignment_id = ?1)`
	fixedTeams = `SELECT assignment_id, member_id, team, teams.name
		FROM teams JOIN assignments ON assignments.id = assignment_id
		WHERE assignment_id = ?1 AND terms ->> 'teams'`
	currentTeams = "(" + fixedTeams + " UNION ALL " + rosterTeams + ")"

	// fixTeams copies the roster's teams, unless the assignment has its own already.
	fixTeams = "INSERT INTO teams " + rosterTeams
	// followAuthors gives each submission to its author's team.
	followAuthors = `UPDATE submissions
		SET team = coalesce((SELECT team FROM teams WHERE assignment_id = ?1 AND member_id = author_id), '')
		WHERE assignment_id = ?1 AND author_id IS NOT NULL`
)

// Teams returns the teams of an assignment's class. It is empty unless the assignment is for teams.
func (s *Store) Teams(ctx context.Context, assignment uint32) (Teams, error) {
	teams := Teams{}
	_, err := queryAll(ctx, s.readers, func(rows *sql.Rows) (member uint32, err error) {
		var name string
		err = rows.Scan(&member, &name)
		teams[member] = name
		return member, err
	}, "SELECT member_id, name FROM "+currentTeams, assignment)
	return teams, err
}

// Teammates returns a student and the rest of their team in an assignment, with the team's name.
func (s *Store) Teammates(ctx context.Context, assignment uint32, m Member) ([]Member, Teams, error) {
	name, err := teamName(ctx, s.readers, assignment, m.ID)
	if err != nil || name == "" {
		return []Member{m}, Teams{}, err
	}
	const query = "SELECT " + memberColumns + " FROM members WHERE id IN (SELECT member_id FROM " + currentTeams +
		" WHERE team = ?2) ORDER BY id"
	members, err := queryAll(ctx, s.readers, scanMember, query, assignment, roster.Fold(name))
	teams := Teams{}
	for _, teammate := range members {
		teams[teammate.ID] = name
	}
	return members, teams, err
}

func teamName(ctx context.Context, db querier, assignment, member uint32) (string, error) {
	const query = "SELECT name FROM " + currentTeams + " WHERE member_id = ?2 AND team != ''"
	name, err := queryOne(ctx, db, scanValue[string], query, assignment, member)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return name, err
}

// AssignmentsWithFixedTeams returns the names of a course's team assignments that do not follow the roster.
func (s *Store) AssignmentsWithFixedTeams(ctx context.Context, course uint32) ([]string, error) {
	return queryAll(ctx, s.readers, scanValue[string], `SELECT name FROM assignments
		WHERE course_id = ? AND terms ->> 'teams' AND id IN (SELECT assignment_id FROM teams) ORDER BY id`, course)
}

// ChangeTeams fixes an assignment's teams as given. Each submission goes to its author's new team. One whose
// author has been erased goes to the team whose key authorless has for its id.
func (s *Store) ChangeTeams(
	ctx context.Context, by Action, assignment uint32, teams Teams, authorless map[uint32]string,
) error {
	return s.act(ctx, by, func(tx *sql.Tx) error {
		for member, name := range teams {
			const save = "REPLACE INTO teams VALUES (?, ?, ?, ?)"
			if err := changeOne(ctx, tx, save, assignment, member, teams.Key(member), name); err != nil {
				return err
			}
		}
		for id, team := range authorless {
			if err := changeOne(ctx, tx, "UPDATE submissions SET team = ? WHERE id = ?", team, id); err != nil {
				return err
			}
		}
		return runAll(ctx, tx, []string{followAuthors}, assignment)
	})
}

// shareEarlierWork is for an assignment that has just become one for teams. If it has submissions, it fixes the
// teams, and gives each team what its members have sent.
func shareEarlierWork(ctx context.Context, tx *sql.Tx, assignment uint32) error {
	submitted, err := hasSubmissions(ctx, tx, assignment)
	if err != nil || !submitted {
		return err
	}
	return runAll(ctx, tx, []string{fixTeams, followAuthors}, assignment)
}

// leaveExtensions gives the extensions of the student ?1 to their teammates, who would otherwise become late when
// that student is erased.
const leaveExtensions = `INSERT INTO allowances (assignment_id, member_id, due_at)
	SELECT own.assignment_id, teammate.member_id, due_at
	FROM teams AS own
	JOIN assignments ON assignments.id = own.assignment_id AND terms ->> 'teams'
	JOIN allowances ON allowances.assignment_id = own.assignment_id AND allowances.member_id = own.member_id
	JOIN teams AS teammate ON teammate.assignment_id = own.assignment_id AND teammate.team = own.team
	WHERE own.member_id = ?1 AND own.team != '' AND due_at IS NOT NULL
	ON CONFLICT DO UPDATE SET due_at = max(coalesce(due_at, 0), excluded.due_at)`
