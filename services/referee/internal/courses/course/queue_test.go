package course_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/worker"
)

const (
	labWithTournament = lab + "tournament: {points: 6, maps: [valley30]}\n"
	// No worker of these tests has Java.
	javaAgent = "public class Agent { public static void main(String[] args) {} }\n"
)

func (s *school) queuedMatches() (ids []uint32) {
	request := &refereev1.ListMatchesRequest{State: "queued"}
	for _, m := range must(refereev1.NewRefereeServiceClient(s.Admin).ListMatches(s.t.Context(), request)).GetMatches() {
		ids = append(ids, m.GetId())
	}
	return ids
}

func (s *school) marksIn(course string) *coursev1.GetMarksResponse {
	return must(s.admin.GetMarks(s.t.Context(), &coursev1.GetMarksRequest{Course: course, Assignment: "lab1"}))
}

// openCourse adds a course with an assignment, to which its first student submits.
func (s *school) openCourse(name string, assignment []byte) {
	ctx := s.t.Context()
	_, tokens := enrol(s.t, s.admin, name, roster)
	request := &coursev1.PublishAssignmentRequest{
		Course: name, Assignment: "lab1", Terms: &coursev1.Terms{Opens: fromNow(-time.Hour), Due: fromNow(time.Hour)},
	}
	must(s.admin.Publish(ctx, request, assignment))
	must(dial(s.t, s.Addresses.GRPC, tokens[0]).Hand(ctx, name, "lab1", "", zipOf("agent.py", player)))
}

func (s *school) dialAsWorker() (conn *grpc.ClientConn, token string) {
	request := &refereev1.CreateTokenRequest{Name: "lab", Role: "worker"}
	token = must(refereev1.NewAdminServiceClient(s.Admin).CreateToken(s.t.Context(), request)).GetSecret()
	conn = must(rpc.Dial(s.Addresses.GRPC, nil, token))
	s.t.Cleanup(func() { conn.Close() })
	return conn, token
}

// hire runs a worker that has Python, until dismiss is called.
func (s *school) hire() (dismiss func()) {
	conn, token := s.dialAsWorker()
	log := slog.New(slog.DiscardHandler)
	config := worker.Config{
		Conn: conn, Name: "lab", Cores: 2, Log: log, Queue: worker.QueueAccess{Host: "127.0.0.1", Token: token},
		Abilities: func() []string { return []string{"python", worker.Sandbox} },
		Seats:     seat.Config{Sandbox: needSandbox(s.t), Cache: s.t.TempDir(), Now: time.Now, Log: log},
	}
	ctx, stop := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() { must(0, worker.Run(ctx, config)) })
	s.t.Cleanup(running.Wait)
	return func() {
		stop()
		running.Wait()
	}
}

func TestAStalledSubmissionHoldsUpNobodyElse(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{}, zipOf("assignment.yaml", labWithTournament)))
	// The second has the same files, so it waits for the matches of the first.
	for _, student := range s.students[:2] {
		must(student.Hand(ctx, "ai", "lab1", "", zipOf("Agent.java", javaAgent)))
	}
	s.grade(2, player)
	must(0, s.publish(&coursev1.Terms{Due: fromNow(time.Second)}, nil))
	built.Eventually(t, "the class tournament", func() bool { return s.marksIn("ai").GetMarks()[2].GetScore() == 16 })
	for _, job := range must(s.staff.GetQueue(ctx, &coursev1.GetQueueRequest{Course: "ai"})).GetJobs() {
		contains(t, job.GetCause(), "waiting for a worker with java")
	}
}

func TestCoursesAreRankedSideBySide(t *testing.T) {
	s := open(t, ungraded)
	dismiss := s.hire()
	courses := []string{"first", "second"}
	for _, course := range courses {
		s.openCourse(course, zipOf("assignment.yaml", labWithTournament))
		built.Eventually(t, "the grading", func() bool { return s.marksIn(course).GetPending() == 0 })
	}
	dismiss()
	for _, course := range courses {
		terms := &coursev1.Terms{Due: fromNow(-time.Minute)}
		request := &coursev1.PublishAssignmentRequest{Course: course, Assignment: "lab1", Terms: terms}
		must(s.admin.Publish(t.Context(), request, nil))
	}
	built.Eventually(t, "a match of each class tournament", func() bool { return len(s.queuedMatches()) == 2 })
}

func TestARegradeInterruptsOnlyItsOwnAssignment(t *testing.T) {
	s, ctx := open(t, ungraded), t.Context()
	s.openCourse("other", labZip())
	built.Eventually(t, "the other course's match", func() bool { return len(s.queuedMatches()) == 1 })
	others := s.queuedMatches()[0]
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	must(s.hand(0, player))
	awaitMatches := func(count int) string {
		built.Eventually(t, "the matches", func() bool { return len(s.queuedMatches()) == count })
		return fmt.Sprint(s.queuedMatches())
	}

	finish := &coursev1.FinishRegradeRequest{Course: "ai", Assignment: "lab1"}
	before := awaitMatches(2)
	refused(t, failure(s.staff.FinishRegrade(ctx, finish)), codes.FailedPrecondition, "no regrade")
	expect(t, "the matches after a refusal", fmt.Sprint(s.queuedMatches()), before)

	must(0, s.staff.Regrade(ctx, &coursev1.StartRegradeRequest{Course: "ai", Assignment: "lab1"}, nil))
	before = awaitMatches(4) // The regrade plays its visible and hidden cases at once.
	refused(t, failure(s.staff.FinishRegrade(ctx, finish)), codes.FailedPrecondition, "1 left")
	expect(t, "the matches after a second refusal", fmt.Sprint(s.queuedMatches()), before)

	finish.Discard = true
	must(s.staff.FinishRegrade(ctx, finish))
	must(s.admin.EraseStudent(ctx, &coursev1.EraseStudentRequest{Course: "ai", Student: "s1@example.edu"}))
	if left := s.queuedMatches(); !slices.Equal(left, []uint32{others}) {
		t.Errorf("the matches %v are left, want only %d", left, others)
	}
}

func TestAMatchOfACourseIsTriedThreeTimes(t *testing.T) {
	s, ctx := open(t, ungraded), t.Context()
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	must(s.hand(0, player))
	conn, _ := s.dialAsWorker()
	calls := refereev1.NewWorkerServiceClient(conn)
	tries := 0
	until(func() bool {
		must(calls.Heartbeat(ctx, &refereev1.HeartbeatRequest{Cores: 1, Abilities: []string{"python", worker.Sandbox}}))
		for _, id := range s.queuedMatches() {
			if claim, err := calls.Claim(ctx, &refereev1.ClaimRequest{MatchId: id}); err == nil {
				tries++
				must(
					calls.GiveUp(ctx, &refereev1.GiveUpRequest{Attempt: claim.GetAttempt(), Error: "the disk is full"}),
				)
			}
		}
		return tries > 3 || strings.Contains(fmt.Sprint(s.marksIn("ai").GetAttention()), "could not be graded")
	})
	expect(t, "the tries", tries, 3)
}

func TestStaffCanDropAStalledSubmission(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{Counts: new("best")}, labZip()))
	java := zipOf("Agent.java", javaAgent)
	only := must(s.students[0].Hand(ctx, "ai", "lab1", "", java))
	worse := must(s.students[1].Hand(ctx, "ai", "lab1", "", java))
	better := s.grade(1, player)
	contains(t, fmt.Sprint(s.marksIn("ai").GetAttention()), "waiting for a worker with java", "--drop")
	must(0, s.staff.Regrade(ctx, &coursev1.StartRegradeRequest{Course: "ai", Assignment: "lab1"}, nil))

	drop := func(by courses.Client, course string, sub *coursev1.Submission) error {
		return failure(by.DropGrading(ctx, &coursev1.DropGradingRequest{Course: course, SubmissionId: sub.GetId()}))
	}
	enrol(t, s.admin, "other", roster)
	refused(t, drop(s.admin, "other", only), codes.NotFound, "has no submission")
	must(0, drop(s.staff, "ai", only))
	must(0, drop(s.staff, "ai", worse))
	expect(t, "the marks", s.scores(), "none 30 none")
	contains(t, fmt.Sprint(s.marksIn("ai").GetAttention()), "Submission 1 could not be graded: the staff dropped it")

	finish := &coursev1.FinishRegradeRequest{Course: "ai", Assignment: "lab1"}
	built.Eventually(t, "the regrade", func() bool { return failure(s.staff.FinishRegrade(ctx, finish)) == nil })
	expect(t, "the matches that are left", len(s.queuedMatches()), 0)
	refused(t, drop(s.staff, "ai", better), codes.NotFound, "has no submission")
	expect(t, "retried", must(s.staff.RetryGrading(ctx, &coursev1.RetryGradingRequest{Course: "ai"})).GetRetried(), 2)
}
