// Package course is the gRPC service of courses. Package access has ruled on the caller's
// role before any method here runs. Each method then begins with enter, which rules on
// the course, and a student is shown reports only through grading.Report.For.
package course

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/plain"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/gradequeue"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	maxTitleBytes  = 100
	maxReasonBytes = 500
)

// shortName is the form of the name of a course or an assignment, which goes in addresses.
var shortName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// Config is all that the service needs.
type Config struct {
	Store   *store.Store
	Keyring *access.Keyring
	Desk    *gradequeue.Desk
	// CheckSeat returns an error if a built-in agent cannot play a game.
	CheckSeat func(seat *matchv1.Seat, kind game.Kind) error
	// Pin is that of the server's certificate, if the server made it.
	Pin string
	// Secret returns at least 128 unguessable bits as text.
	Secret func() string
	Now    func() time.Time
}

type service struct {
	coursev1.UnimplementedCourseServiceServer
	Config

	// editing is held by whatever reads members or terms in order to change them.
	editing   sync.Mutex
	unpacking *semaphore.Weighted
	paces     sync.Map // a *rate.Limiter by member
}

// New returns the service.
func New(config Config) coursev1.CourseServiceServer {
	return &service{Config: config, unpacking: semaphore.NewWeighted(maxUnpacking)}
}

// purpose is what a call does with a course.
type purpose int

const (
	reading purpose = iota
	changing
)

// visit is a call, in a course that its caller may reach.
type visit struct {
	*service
	caller *access.Caller
	member store.Member // the caller, unless that is an admin
	course store.Course
	// asStudent is whether one of the staff has asked to see no more than a student would.
	asStudent bool

	// These are set by enterAssignment.
	assignment store.Assignment
	rubric     *gradequeue.Rubric
}

// enter returns a visit to a course. To all but its members and the admins, it is not there.
func (s *service) enter(ctx context.Context, name string, to purpose) (v *visit, err error) {
	v = &visit{service: s, caller: access.From(ctx)}
	v.course, err = s.Store.Course(ctx, name)
	if err == nil && v.caller.Role != access.Admin {
		v.member, err = s.Store.Holder(ctx, v.caller.Name)
		if err == nil && (v.member.Course != v.course.ID || v.member.Role != string(v.caller.Role) || v.member.Dropped) {
			err = store.ErrNotFound
		}
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, status.Errorf(codes.NotFound, "you have no course called %.60q", name)
	case err == nil && to == changing && v.course.Archived:
		return nil, status.Errorf(codes.FailedPrecondition, "%s is archived, so it can only be read", name)
	}
	return v, err
}

// about is a request that names an assignment.
type about interface {
	GetCourse() string
	GetAssignment() string
}

func (s *service) enterAssignment(ctx context.Context, request about, to purpose) (*visit, error) {
	v, err := s.enter(ctx, request.GetCourse(), to)
	if err != nil {
		return nil, err
	}
	v.assignment, err = s.Store.Assignment(ctx, v.course.ID, request.GetAssignment())
	if errors.Is(err, store.ErrNotFound) || err == nil && !v.sees(v.assignment) {
		return nil, status.Errorf(codes.NotFound, "%s has no assignment called %.60q", v.course.Name, request.GetAssignment())
	} else if err != nil {
		return nil, err
	}
	v.rubric, err = s.Desk.Rubric(ctx, v.assignment.Live)
	return v, err
}

func (v *visit) byStudent() bool { return v.caller.Role == access.Student }

func (v *visit) sees(a store.Assignment) bool { return !v.byStudent() || !v.Now().Before(a.Opens) }

// action returns an entry for the audit log.
func (v *visit) action(verb, format string, args ...any) store.Action {
	return store.Action{Course: v.course.ID, Actor: v.caller.Name, Verb: verb, Detail: fmt.Sprintf(format, args...)}
}

func (v *visit) sheetOf(ctx context.Context, m store.Member) (*marks.Sheet, error) {
	return marks.OfStudent(ctx, v.Store, v.assignment, v.rubric.Assignment, m)
}

func (v *visit) classSheet(ctx context.Context) (*marks.Sheet, error) {
	return marks.OfClass(ctx, v.Store, v.assignment, v.assignment.Live, v.rubric.Assignment)
}

// members returns the course's members with a role.
func (v *visit) members(ctx context.Context, role access.Role) (members []store.Member, err error) {
	all, err := v.Store.Members(ctx, v.course.ID)
	for _, m := range all {
		if m.Role == string(role) {
			members = append(members, m)
		}
	}
	return members, err
}

func indexOf(members []store.Member) *roster.Index {
	profiles := make([]roster.Student, len(members))
	for i, m := range members {
		profiles[i] = m.Profile
	}
	return roster.NewIndex(profiles)
}

// find returns the students whom the staff mean by some names, each a student's or a team's.
// In a call about a team assignment, the teams are that assignment's.
func (v *visit) find(ctx context.Context, names ...string) (meant []store.Member, err error) {
	students, err := v.members(ctx, access.Student)
	if err != nil {
		return nil, err
	}
	if v.assignment.Teams {
		teams, err := v.Store.Teams(ctx, v.assignment.ID)
		if err != nil {
			return nil, err
		}
		for i, m := range students {
			students[i].Profile.Team = teams[m.ID]
		}
	}
	index, seen := indexOf(students), map[int]bool{}
	for _, name := range names {
		found := index.Find(name)
		if len(found) > 1 {
			return nil, invalid("%.100q could be %s or %s: give the id", name, students[found[0]].Profile.ID, students[found[1]].Profile.ID)
		}
		if found == nil {
			if found = index.Team(name); found == nil {
				return nil, status.Errorf(codes.NotFound, "%s has no student or team called %.100q", v.course.Name, name)
			}
		}
		for _, i := range found {
			if !seen[i] {
				meant, seen[i] = append(meant, students[i]), true
			}
		}
	}
	return meant, nil
}

func invalid(format string, args ...any) error {
	return status.Errorf(codes.InvalidArgument, format, args...)
}

func checkName(what, name string) error {
	if !shortName.MatchString(name) {
		return invalid("the name of %s is 1 to 40 of a-z, 0-9, - and _, not %.60q", what, name)
	}
	return nil
}

// checkLine returns an error unless some text, which may be empty, fits on a line.
func checkLine(what, text string, limit int) error {
	if len(text) > limit || strings.TrimSpace(text) != strings.TrimSpace(plain.Line(text, limit)) {
		return invalid("%s must be one line of at most %d bytes", what, limit)
	}
	return nil
}
