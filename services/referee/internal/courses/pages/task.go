package pages

import (
	"bytes"
	"errors"
	"io"
	"net/url"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/grading/statement"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// task is an assignment's page for a student. Staff get it as a preview.
func (p pages) task(s *scene) error {
	course, name := s.Course.GetName(), s.Assignment.GetName()
	work, err := p.client.ListSubmissions(s.Context(), &coursev1.ListSubmissionsRequest{
		Course: course, Assignment: name, Student: subjectOf(s.Visit), AsStudent: s.IsStaff(),
	})
	if err != nil {
		return err
	}
	task, err := p.client.GetStatement(s.Context(), &coursev1.GetStatementRequest{Course: course, Assignment: name})
	if err != nil {
		return err
	}
	addresses := map[string]string{}
	for _, attachment := range task.GetAttachments() {
		addresses[attachment] = s.AssignmentPath() + "/attachments/" + (&url.URL{Path: attachment}).EscapedPath()
	}
	text, err := statement.HTML(task.GetMarkdown(), addresses)
	if err != nil {
		return err
	}
	s.Assignment = work.GetAssignment() // It has the student's own times.
	return s.show("task", data{
		"Work": work, "Task": task, "Statement": text, "ForOne": subjectOf(s.Visit) != "",
		"MaxBytes": courseapi.MaxSubmissionBytes, "MaxMiB": courseapi.MaxSubmissionBytes >> 20,
	})
}

func (p pages) uploadForm() web.Form {
	const headerBytes = 2 << 20 // for the headers of the form's files
	f := form("", students(), p.upload)
	f.MaxBytes = courseapi.MaxSubmissionBytes + headerBytes
	f.TooLarge = courseapi.SubmissionTooLarge()
	return f
}

func (p pages) upload(v *web.Visit) (web.Outcome, error) {
	var files []bundle.File
	for _, file := range v.Input.Files {
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file.Data)), nil }
		files = append(files, bundle.File{Name: file.Name, Open: open})
	}
	if files == nil {
		return web.Outcome{}, invalid("choose your agent's files, or its folder, first")
	}
	agent, err := bundle.PackFiles(files)
	if errors.Is(err, bundle.ErrRefused) {
		return web.Outcome{}, invalid("%v", err)
	} else if err != nil {
		return web.Outcome{}, err
	}
	receipt, err := p.client.HandOnce(v.Context(), courseOf(v), assignmentOf(v), agent)
	return web.Outcome{Next: submissionPath(receipt.GetId())}, err
}

func (p pages) leaderboard(s *scene) error {
	request := &coursev1.GetLeaderboardRequest{Course: s.Course.GetName(), Assignment: s.Assignment.GetName()}
	board, err := p.client.GetLeaderboard(s.Context(), request)
	if err != nil {
		return err
	}
	if s.IsStaff() {
		return s.show("leaderboard", data{"Board": board})
	}
	return s.showUnder(heading{Title: "Leaderboard", Trail: s.trail(true)}, "leaderboard", data{"Board": board})
}
