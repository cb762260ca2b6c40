package course_test

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
)

// announce begins an upload, sends none of its files, and returns the refusal.
func (s *school) announce(student int, size uint64) error {
	stream := must(s.students[student].Submit(s.t.Context()))
	must(0, stream.Send(&coursev1.SubmitRequest{Course: "ai", Assignment: "lab1", Size: size}))
	return stream.RecvMsg(new(coursev1.SubmitResponse))
}

func TestALargeUploadIsRefusedBeforeItIsSent(t *testing.T) {
	s := open(t, ungraded)
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	refused(t, s.announce(0, courseapi.MaxSubmissionBytes+1), codes.ResourceExhausted, "32 MiB")
	code, page := s.visit(s.tokens[0], "/courses/ai/assignments/lab1", bytes.NewReader(make([]byte, 40<<20)))
	expect(t, "the page's status", code, http.StatusTooManyRequests)
	contains(t, page, "32 MiB")
	if testing.Short() {
		return
	}

	refused(t, failure(s.hand(0, strings.Repeat("#", courseapi.MaxSubmissionBytes))), codes.ResourceExhausted, "32 MiB")
	unannounced, chunk := must(s.students[0].Submit(t.Context())), make([]byte, 1<<20)
	for range 40 {
		if unannounced.Send(&coursev1.SubmitRequest{Course: "ai", Assignment: "lab1", Chunk: chunk}) != nil {
			break
		}
	}
	refused(t, failure(unannounced.CloseAndRecv()), codes.ResourceExhausted, "32 MiB")
}

func TestAnUploadThatHasStalledGivesWayToTheNext(t *testing.T) {
	s := open(t, ungraded)
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	form := "--b\r\nContent-Disposition: form-data; name=folder; filename=\"mine/agent.py\"\r\n\r\n" + player + "\r\n--b--\r\n"
	begin := func() (net.Conn, func() int) {
		conn := must(net.Dial("tcp", s.Addresses.Web))
		t.Cleanup(func() { conn.Close() })
		fmt.Fprintf(
			conn,
			"POST /courses/ai/assignments/lab1 HTTP/1.1\r\nHost: localhost\r\nCookie: palestra_token=%s\r\nExpect: 100-continue\r\n"+
				"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: %d\r\n\r\n",
			s.tokens[0],
			len(form),
		)
		answers := bufio.NewReader(conn)
		answer := func() int {
			response, err := http.ReadResponse(answers, nil)
			if err != nil {
				return 0
			}
			defer response.Body.Close()
			return response.StatusCode
		}
		expect(t, "the server reads the form", answer(), http.StatusContinue)
		return conn, answer
	}
	_, stalled := begin()
	conn, answer := begin()
	stalled() // which returns only because the server has given it up
	fmt.Fprint(conn, form)
	expect(t, "the second upload", answer(), http.StatusSeeOther)
	work := must(
		s.students[0].ListSubmissions(t.Context(), &coursev1.ListSubmissionsRequest{Course: "ai", Assignment: "lab1"}),
	).GetSubmissions()
	expect(t, "submissions", len(work), 1)
	expect(t, "its hash", work[0].GetSha256(), must(s.hand(1, player)).GetSha256())
}

func TestUploadsPastTheRateAreRefused(t *testing.T) {
	s := open(t, ungraded)
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	var err error
	tries := 0
	for ; tries < 100 && status.Code(err) != codes.ResourceExhausted; tries++ {
		_, err = s.students[0].Hand(t.Context(), "ai", "lab1", "", []byte("not an archive"))
	}
	refused(t, err, codes.ResourceExhausted, "10 times a minute")
	expect(t, "the first ten are let in", tries > 10, true)
	must(s.hand(1, player))
}

func TestATeamSharesItsDailyLimitAndALostReceiptIsGivenAgain(t *testing.T) {
	s := open(t, ungraded)
	must(0, s.publish(&coursev1.Terms{PerDay: new(uint32(2)), Teams: new(true)}, labZip()))
	again := func() *coursev1.Submission {
		return must(s.students[0].Hand(t.Context(), "ai", "lab1", "first", zipOf("agent.py", player)))
	}
	first := again()
	must(s.hand(1, crasher))
	refused(t, s.announce(0, 1), codes.ResourceExhausted, "2 submissions a day")
	expect(t, "the receipt", courses.Receipt(again()), courses.Receipt(first))
	must(s.hand(2, player))
}

func TestTheCloseAnExtensionAndArchiving(t *testing.T) {
	s, ctx := open(t, ungraded), t.Context()
	must(
		0,
		s.publish(
			&coursev1.Terms{Due: fromNow(-2 * time.Hour), Closes: fromNow(-time.Hour), Teams: new(true)},
			labZip(),
		),
	)
	refused(t, s.announce(1, 1), codes.FailedPrecondition, "closed on")
	must(
		s.staff.ExtendDeadline(
			ctx,
			&coursev1.ExtendDeadlineRequest{
				Course:     "ai",
				Assignment: "lab1",
				Student:    "One, Student",
				Due:        *fromNow(time.Hour),
			},
		),
	)
	expect(t, "a teammate's lateness", must(s.hand(1, player)).GetLateSeconds(), 0)
	refused(t, s.announce(2, 1), codes.FailedPrecondition, "closed on")

	refused(
		t,
		s.publish(&coursev1.Terms{Closes: new("never")}, zipOf("assignment.yaml", lab)),
		codes.FailedPrecondition,
		"regrade",
	)
	must(0, s.publish(&coursev1.Terms{Closes: new("never")}, labZip()))
	export := &coursev1.ExportGradebookRequest{Course: "ai", Assignment: "lab1", Format: "csv"}
	refused(t, failure(courses.Download(ctx, s.staff.ExportGradebook, export)), codes.FailedPrecondition, "not ready")

	must(s.admin.ArchiveCourse(ctx, &coursev1.ArchiveCourseRequest{Course: "ai"}))
	refused(t, s.announce(2, 1), codes.FailedPrecondition, "archived")
	refused(t, s.publish(&coursev1.Terms{}, nil), codes.FailedPrecondition, "archived")
	export.Partial = true
	contains(t, string(must(courses.Download(ctx, s.staff.ExportGradebook, export))), "Student One,,30,pending")
}

func TestARosterIsImportedAgainAndTokensEnd(t *testing.T) {
	s, ctx := open(t, ungraded), t.Context()
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	done := must(s.staff.ImportRoster(ctx, &coursev1.ImportRosterRequest{
		Course:      "ai",
		DropMissing: true,
		File: []byte(
			"\ufeffname;email\r\nStudent First;S1@Example.edu\r\nStudent Two;s2@example.edu\r\nStudent Four;s4@example.edu\r\n",
		),
	}))
	expect(
		t,
		"added, updated and missing",
		[3]uint32{done.GetAdded(), done.GetUpdated(), done.GetMissing()},
		[3]uint32{1, 1, 1},
	)
	first := must(s.staff.ListMembers(ctx, &coursev1.ListMembersRequest{Course: "ai"})).GetMembers()[0]
	expect(t, "the first", first.GetId()+" "+first.GetName()+" "+first.GetTeam(), "s1@example.edu Student First Red")
	must(s.hand(0, player))
	refused(t, failure(s.hand(2, player)), codes.NotFound, "no course")

	expect(
		t,
		"tokens for those with none",
		len(must(s.staff.IssueTokens(ctx, &coursev1.IssueTokensRequest{Course: "ai"})).GetCredentials()),
		1,
	)
	refused(
		t,
		failure(s.staff.IssueTokens(ctx, &coursev1.IssueTokensRequest{Course: "ai", Students: []string{"assistant"}})),
		codes.NotFound,
		"no student",
	)
	fresh := must(s.staff.IssueTokens(ctx, &coursev1.IssueTokensRequest{Course: "ai", Students: []string{"s1"}})).GetCredentials()[0]
	must(s.staff.RevokeTokens(ctx, &coursev1.RevokeTokensRequest{Course: "ai", Students: []string{"s2"}}))
	must(s.admin.RemoveStaff(ctx, &coursev1.RemoveStaffRequest{Course: "ai", Name: "assistant"}))
	for _, ended := range []courses.Client{s.students[0], s.students[1], s.staff} {
		refused(t, failure(ended.ListCourses(ctx, &coursev1.ListCoursesRequest{})), codes.Unauthenticated, "not valid")
	}
	must(dial(t, s.Addresses.GRPC, fresh.GetSecret()).GetCourse(ctx, &coursev1.GetCourseRequest{Course: "ai"}))
}
