// Package course is the gRPC service of courses.
//
// Package access has checked the caller's role before any method here runs. Each method then
// begins with enter, which checks that the caller belongs to the course. A student is shown a
// report only through grading.Report.For, which removes what they may not see.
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
	Queue   *gradequeue.Queue
	// CheckSeat returns an error if a built-in agent cannot play a game.
	CheckSeat func(seat *matchv1.Seat, kind game.Kind) error
	// Pin is the fingerprint of the server's certificate. It is empty unless the server made it.
	Pin string
	// Secret returns at least 128 unguessable bits as text.
	Secret func() string
	Now    func() time.Time
}

type service struct {
	coursev1.UnimplementedCourseServiceServer
	Config

	// editing is held by whatever reads members or terms in order to change them.
	editing sync.Mutex
	// unpacking limits how many uploads are unpacked at once.
	unpacking *semaphore.Weighted
	// uploadLimiters holds a *rate.Limiter for each member's id.
	uploadLimiters sync.Map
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

// visit is one call to the service, with the course that it is about. Only enter makes one, so
// its caller has access to that course.
type visit struct {
	*service
	caller *access.Caller
	member store.Member // the caller, unless that is an admin
	course store.Course
	// asStudent is whether one of the staff has asked to see no more than a student would.
	asStudent bool

	// These are set by enterAssignment.
	assignment store.Assignment
	rubric     *gradequeue.LoadedRevision
}

// enter returns a visit to a course. Anyone but its members and the admins gets NotFound, as
// if the course did not exist.
func (s *service) enter(ctx context.Context, name string, to purpose) (v *visit, err error) {
	v = &visit{service: s, caller: access.From(ctx)}
	v.course, err = s.Store.Course(ctx, name)
	if err == nil && v.caller.Role != access.Admin {
		v.member, err = v.membership(ctx)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, status.Errorf(codes.NotFound, "you have no course called %.60q", name)
	}
	if err != nil {
		return nil, err
	}
	if to == changing && v.course.Archived {
		return nil, status.Errorf(codes.FailedPrecondition, "%s is archived, so it can only be read", name)
	}
	return v, nil
}

// membership returns the caller as a member of the course, or store.ErrNotFound.
func (v *visit) membership(ctx context.Context) (store.Member, error) {
	m, err := v.Store.Holder(ctx, v.caller.Name)
	if err != nil {
		return m, err
	}
	if m.Course != v.course.ID || m.Role != string(v.caller.Role) || m.Dropped {
		return m, store.ErrNotFound
	}
	return m, nil
}

// assignmentRequest is a request that names an assignment.
type assignmentRequest interface {
	GetCourse() string
	GetAssignment() string
}

// enterAssignment is enter for a call about one assignment. A student gets NotFound until it opens.
func (s *service) enterAssignment(ctx context.Context, request assignmentRequest, to purpose) (*visit, error) {
	v, err := s.enter(ctx, request.GetCourse(), to)
	if err != nil {
		return nil, err
	}
	v.assignment, err = s.Store.Assignment(ctx, v.course.ID, request.GetAssignment())
	isHidden := err == nil && !v.sees(v.assignment)
	if isHidden || errors.Is(err, store.ErrNotFound) {
		return nil, status.Errorf(
			codes.NotFound,
			"%s has no assignment called %.60q",
			v.course.Name,
			request.GetAssignment(),
		)
	}
	if err != nil {
		return nil, err
	}
	v.rubric, err = s.Queue.Revision(ctx, v.assignment.Live)
	return v, err
}

func (v *visit) byStudent() bool { return v.caller.Role == access.Student }

func (v *visit) sees(a store.Assignment) bool { return !v.byStudent() || !v.Now().Before(a.Opens) }

// action returns an entry for the audit log.
func (v *visit) action(verb, format string, args ...any) store.Action {
	return store.Action{Course: v.course.ID, Actor: v.caller.Name, Verb: verb, Detail: fmt.Sprintf(format, args...)}
}

// loadStudent loads the part of the class that one student's marks depend on.
func (v *visit) loadStudent(ctx context.Context, m store.Member) (*marks.Class, error) {
	return marks.OfStudent(ctx, v.Store, v.assignment, v.rubric.Assignment, m)
}

func (v *visit) loadClass(ctx context.Context) (*marks.Class, error) {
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
	index := indexOf(students)
	seen := map[int]bool{}
	for _, name := range names {
		found := index.Find(name)
		if len(found) > 1 {
			one, other := students[found[0]], students[found[1]]
			return nil, invalid("%.100q could be %s or %s: give the id", name, one.Profile.ID, other.Profile.ID)
		}
		if found == nil {
			found = index.Team(name)
		}
		if found == nil {
			return nil, status.Errorf(codes.NotFound, "%s has no student or team called %.100q", v.course.Name, name)
		}
		for _, i := range found {
			if !seen[i] {
				seen[i] = true
				meant = append(meant, students[i])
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
