package pages

import (
	"fmt"
	"path"
	"strings"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading/statement"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// save answers with a file that a call has returned, unless the call failed.
func save(v *web.Visit, name string, file []byte, failure error) error {
	if failure != nil {
		return failure
	}
	return v.Save(web.File{Name: name, Data: file})
}

func (p pages) handout(v *web.Visit) error {
	request := &coursev1.GetHandoutRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), WithHidden: v.R.URL.Query().Has("hidden"),
	}
	name := assignmentOf(v) + ".zip"
	if request.GetWithHidden() {
		name = assignmentOf(v) + "-with-hidden-part.zip"
	}
	archive, err := courses.Download(v.Context(), p.client.GetHandout, request)
	return save(v, name, archive, err)
}

func (p pages) starter(v *web.Visit) error {
	language := v.R.PathValue("language")
	request := &coursev1.GetStarterRequest{Course: courseOf(v), Assignment: assignmentOf(v), Language: language}
	archive, err := courses.Download(v.Context(), p.client.GetStarter, request)
	return save(v, assignmentOf(v)+"-starter-"+language+".zip", archive, err)
}

func (p pages) attachment(v *web.Visit) error {
	name := v.R.PathValue("path")
	request := &coursev1.GetAttachmentRequest{Course: courseOf(v), Assignment: assignmentOf(v), Path: name}
	file, err := courses.Download(v.Context(), p.client.GetAttachment, request)
	mediaType := statement.MediaType(name)
	if err != nil || !strings.HasPrefix(mediaType, "image/") {
		return save(v, path.Base(name), file, err)
	}
	// An SVG image that is opened by itself is a document, which must run no script.
	v.W.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	v.W.Header().Set("Content-Type", mediaType)
	_, _ = v.W.Write(file) // The visitor may have left.
	return nil
}

func (p pages) submissionFiles(v *web.Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	archive, err := courses.Download(v.Context(), p.client.GetFiles, &coursev1.GetFilesRequest{Id: id})
	return save(v, fmt.Sprintf("submission-%d.zip", id), archive, err)
}
