package pages

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// maxFormBytes has room for the headers of a form's files.
const maxFormBytes = courses.MaxBytes + 2<<20

func (p pages) upload(v *web.Visit) error {
	if v.R.ContentLength > maxFormBytes {
		return courses.TooLarge()
	}
	course, assignment := names(v)
	done := p.arriving.begin(v.Caller.GetName(), v.W)
	v.R.Body = http.MaxBytesReader(v.W, v.R.Body, maxFormBytes)
	files, err := readForm(v.R)
	done()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return courses.TooLarge()
	} else if err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	receipt, err := p.client.HandOnce(v.Context(), course, assignment, files)
	if err != nil {
		return err
	}
	return goTo(v, fmt.Sprint("/submissions/", receipt.GetId()))
}

func readForm(r *http.Request) (*bundle.Bundle, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	var files []bundle.File
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		// Part.FileName would drop the folders, which the bundle checks for itself.
		if _, about, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition")); about["filename"] != "" {
			files = append(files, bundle.File{Name: about["filename"], Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }})
		}
	}
	if len(files) == 0 {
		return nil, errors.New("choose your agent's files, or its folder, first")
	}
	return bundle.PackFiles(files)
}

func (p pages) submission(v *web.Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	s, err := p.client.Submission(v.Context(), id)
	if err != nil {
		return err
	}
	d := data{"Submission": s, "Course": s.GetCourse(), "Live": unsettled([]*coursev1.Submission{s})}
	if s.GetReport() != nil {
		view := feedback.View{
			Audience: courses.AsSent, Student: s.GetAuthor(), NotAMark: true,
			Replay: func(m grading.Match) string { return fmt.Sprintf("/submissions/%d/replays/%s", id, m.Key) },
		}
		if view.Report, err = grading.ParseReport(s.GetReport()); err != nil {
			return err
		}
		if d["Report"], err = view.Body(); err != nil {
			return err
		}
	}
	return show(v, fmt.Sprint("Submission ", id), "submission", d)
}

func (p pages) files(v *web.Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	zip, err := courses.Download(v.Context(), p.client.GetFiles, &coursev1.GetFilesRequest{Id: id})
	return save(v, fmt.Sprintf("submission-%d.zip", id), zip, err)
}

func (p pages) replay(v *web.Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	record, err := p.client.Replay(v.Context(), id, v.R.PathValue("key"))
	if err != nil {
		return err
	}
	replay, err := viewer.Page(v.Context(), p.games, record)
	if err != nil {
		return err
	}
	return v.Show(replay)
}
