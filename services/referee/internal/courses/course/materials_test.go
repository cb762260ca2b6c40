package course_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
)

func namesIn(archive []byte) (names []string) {
	for _, file := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		names = append(names, file.Name)
	}
	return names
}

func TestAStatementIsHandedOutWithWhatItLinksTo(t *testing.T) {
	s, ctx := open(t, ungraded), t.Context()
	publish := func(readme string) []string {
		stream := must(s.staff.PublishAssignment(ctx))
		must(0, stream.Send(&coursev1.PublishAssignmentRequest{
			Course: "ai", Assignment: "lab1", Terms: &coursev1.Terms{Due: fromNow(time.Hour)}, Chunk: zipOf(
				"assignment.yaml", lab+"languages: [python, cpp]\n", "hidden.yaml", hiddenLab, "Readme.md", readme,
				"img/map.png", "an image", "rules.pdf", "the rules", "solution.pdf", "the solution",
			),
		}))
		return must(stream.CloseAndRecv()).GetWarnings()
	}
	const links = "![map](img/map.png) [rules](rules.pdf) [secret](hidden.yaml) [lost](lost.png)"
	contains(
		t,
		strings.Join(publish("\ufeffMapa del ca\u00f1\u00f3n\r\n"+links), "\n"),
		"solution.pdf: students do not get",
		`"hidden.yaml", which it links to: it belongs to the hidden part`,
		"lost.png",
	)

	student := s.students[0]
	request := &coursev1.GetHandoutRequest{Course: "ai", Assignment: "lab1"}
	expect(t, "the handout", fmt.Sprint(namesIn(must(courses.Download(ctx, student.GetHandout, request)))),
		"[assignment/README.md assignment/assignment.yaml assignment/img/map.png assignment/rules.pdf]")
	request.WithHidden = true
	refused(t, failure(courses.Download(ctx, student.GetHandout, request)), codes.PermissionDenied, "only the staff")
	contains(t, fmt.Sprint(namesIn(must(courses.Download(ctx, s.staff.GetHandout, request)))), "hidden.yaml")
	for _, path := range []string{"hidden.yaml", "solution.pdf"} {
		wanted := &coursev1.GetAttachmentRequest{Course: "ai", Assignment: "lab1", Path: path}
		refused(t, failure(courses.Download(ctx, student.GetAttachment, wanted)), codes.NotFound, "no file")
	}

	read := func() *coursev1.GetStatementResponse {
		return must(student.GetStatement(ctx, &coursev1.GetStatementRequest{Course: "ai", Assignment: "lab1"}))
	}
	expect(t, "the statement", read().GetMarkdown(), "Mapa del cañón\n"+links)
	expect(t, "the starters", fmt.Sprint(read().GetStarters()), "[python cpp]")
	starter := &coursev1.GetStarterRequest{Course: "ai", Assignment: "lab1", Language: "cpp"}
	contains(t, fmt.Sprint(namesIn(must(courses.Download(ctx, student.GetStarter, starter)))), "my-agent/agent.cpp")

	// A correction needs no regrade.
	must(s.hand(0, player))
	publish("Corrected.")
	expect(t, "the new statement", read().GetMarkdown(), "Corrected.")
	expect(t, "its attachments", len(read().GetAttachments()), 0)
}
