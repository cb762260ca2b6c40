package store

import (
	"context"
	"database/sql"
	"time"
)

// Course is a class for one term.
type Course struct {
	ID                uint32
	Name, Title, Zone string
	Secret            []byte
	Archived          bool
}

// Action is an entry of a course's audit log. Every change by staff takes one, and
// stores it in the same transaction.
type Action struct {
	Course              uint32
	Actor, Verb, Detail string

	// These two are set when it is read.
	DoneAt  time.Time
	Student string
}

const courseColumns = "id, name, title, zone, secret, archived"

func scanCourse(rows *sql.Rows) (c Course, err error) {
	err = rows.Scan(&c.ID, &c.Name, &c.Title, &c.Zone, &c.Secret, &c.Archived)
	return c, err
}

// AddCourse stores a course. It returns ErrNotFound if the name is taken.
func (s *Store) AddCourse(ctx context.Context, by Action, c Course) error {
	return s.write(ctx, func(tx *sql.Tx) (err error) {
		by.Course, err = queryOne(
			ctx,
			tx,
			scanValue[uint32],
			"INSERT OR IGNORE INTO courses (name, title, zone, secret) VALUES (?, ?, ?, ?) RETURNING id",
			c.Name,
			c.Title,
			c.Zone,
			c.Secret,
		)
		if err != nil {
			return err
		}
		return s.log(ctx, tx, by, 0)
	})
}

// Courses returns all the courses, by name.
func (s *Store) Courses(ctx context.Context) ([]Course, error) {
	return queryAll(ctx, s.readers, scanCourse, "SELECT "+courseColumns+" FROM courses ORDER BY name")
}

// Course returns the course with a name.
func (s *Store) Course(ctx context.Context, name string) (Course, error) {
	return queryOne(ctx, s.readers, scanCourse, "SELECT "+courseColumns+" FROM courses WHERE name = ?", name)
}

// Archive closes the action's course to changes, or opens it.
func (s *Store) Archive(ctx context.Context, by Action, archived bool) error {
	return s.act(ctx, by, func(tx *sql.Tx) error {
		return changeOne(ctx, tx, "UPDATE courses SET archived = ? WHERE id = ?", archived, by.Course)
	})
}

// Log stores an action that changes nothing.
func (s *Store) Log(ctx context.Context, by Action) error { return s.log(ctx, s.writer, by, 0) }

// Actions returns a course's audit log, from the oldest.
func (s *Store) Actions(ctx context.Context, course uint32) ([]Action, error) {
	return queryAll(ctx, s.readers, func(rows *sql.Rows) (a Action, err error) {
		err = rows.Scan(instant{&a.DoneAt}, &a.Actor, &a.Verb, &a.Detail, &a.Student)
		return a, err
	}, `SELECT done_at, actor, action, detail, coalesce(profile ->> 'id', '')
		FROM actions LEFT JOIN members ON members.id = member_id WHERE actions.course_id = ? ORDER BY actions.id`, course)
}

// log stores an action. Whom it was for, if anyone, is kept apart from the detail, so
// that they can be erased.
func (s *Store) log(ctx context.Context, db querier, by Action, member uint32) error {
	return changeOne(
		ctx,
		db,
		"INSERT INTO actions (course_id, done_at, actor, action, member_id, detail) VALUES (?, ?, ?, ?, nullif(?, 0), ?)",
		by.Course,
		s.stamp(),
		by.Actor,
		by.Verb,
		member,
		by.Detail,
	)
}

// act makes a change and logs it.
func (s *Store) act(ctx context.Context, by Action, change func(*sql.Tx) error) error {
	return s.actOn(ctx, by, []Member{{}}, func(tx *sql.Tx, _ Member) error { return change(tx) })
}

// actOn makes and logs a change for each of some members, in one transaction.
func (s *Store) actOn(ctx context.Context, by Action, members []Member, change func(*sql.Tx, Member) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		for _, m := range members {
			if err := change(tx, m); err != nil {
				return err
			}
			if err := s.log(ctx, tx, by, m.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// runAll runs some statements, which all take the same arguments.
func runAll(ctx context.Context, tx *sql.Tx, statements []string, args ...any) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}
