package web

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

// Visit is one request from someone who is signed in.
type Visit struct {
	W      http.ResponseWriter
	R      *http.Request
	Caller *refereev1.GetCallerResponse
	// Input is what a form has sent, if the request is one.
	Input Input

	site    *Site
	refused *refusedForm
}

// Context is the one in which to call the API: it carries the visitor's token.
func (v *Visit) Context() context.Context { return v.R.Context() }

func (v *Visit) identify() error {
	cookie, err := v.R.Cookie(cookieName)
	if err != nil {
		return status.Error(codes.Unauthenticated, "")
	}
	ctx, caller, err := v.site.callerOf(v.Context(), cookie.Value)
	if err == nil {
		v.R, v.Caller = v.R.WithContext(ctx), caller
	}
	return err
}

// Now returns the server's time.
func (v *Visit) Now() time.Time { return v.site.now() }

// Require returns an error unless the visitor has one of some roles.
func (v *Visit) Require(roles ...string) error {
	if slices.Contains(roles, v.Caller.GetRole()) {
		return nil
	}
	return status.Errorf(codes.PermissionDenied, "this needs the role %s, and you are signed in with the role %s",
		strings.Join(roles, " or "), v.Caller.GetRole())
}

// ID returns the number in the route's {id}.
func (v *Visit) ID() (uint32, error) {
	id, err := strconv.ParseUint(v.R.PathValue("id"), 10, 32)
	if err != nil {
		return 0, status.Errorf(codes.NotFound, "%.40q is not an id", v.R.PathValue("id"))
	}
	return uint32(id), nil
}

// Show answers with a page, under the site's top bar. The page's own links follow the site's there.
func (v *Visit) Show(p page.Page) error {
	if v.refused != nil {
		return v.show(p, v.refused.code)
	}
	return v.show(p, http.StatusOK)
}

func (v *Visit) show(p page.Page, code int) (err error) {
	if v.Caller != nil {
		p.Navigation = append(v.site.navigation(v), p.Navigation...)
		if p.Account, err = page.Render(templates, "account", v.Caller); err != nil {
			return err
		}
	}
	p.Serve(v.W, code)
	return nil
}

// Download answers with a file to save. If write fails, nothing has been sent.
func (v *Visit) Download(name string, write func(io.Writer) error) error {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		return err
	}
	return v.Save(File{Name: name, Data: file.Bytes()})
}

// Save answers with a file to save.
func (v *Visit) Save(file File) error {
	v.W.Header().Set("Content-Type", "application/octet-stream")
	v.W.Header().
		Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	_, _ = v.W.Write(file.Data) // the visitor may have left
	return nil
}

// explain answers with what went wrong.
func (v *Visit) explain(err error) {
	if v.Context().Err() != nil {
		return
	}
	if status.Code(err) == codes.Unauthenticated {
		http.Redirect(v.W, v.R, v.signInAddress(), http.StatusSeeOther)
		return
	}
	code, text := v.site.describe(v.R, err)
	body, err := page.Render(templates, "problem", map[string]string{"Title": titleOfProblem(code), "Text": text})
	if err == nil {
		err = v.show(page.Page{Title: titleOfProblem(code), Body: body}, code)
	}
	if err != nil {
		http.Error(v.W, text, code)
	}
}

func titleOfProblem(code int) string {
	switch code {
	case http.StatusForbidden:
		return "You do not have access"
	case http.StatusNotFound:
		return "There is nothing here"
	case http.StatusServiceUnavailable, http.StatusInternalServerError:
		return "The server has a problem"
	}
	return "That could not be done"
}

// describe returns an error's HTTP status, and what a visitor may be told of it.
func (s *Site) describe(r *http.Request, err error) (code int, text string) {
	text = status.Convert(err).Message()
	switch status.Code(err) {
	case codes.InvalidArgument, codes.OutOfRange:
		return http.StatusBadRequest, text
	case codes.Unauthenticated, codes.PermissionDenied:
		return http.StatusForbidden, text
	case codes.NotFound:
		return http.StatusNotFound, text
	case codes.FailedPrecondition, codes.AlreadyExists, codes.Aborted:
		return http.StatusConflict, text
	case codes.ResourceExhausted:
		return http.StatusTooManyRequests, text
	case codes.Unavailable, codes.Canceled:
		return http.StatusServiceUnavailable, "the referee is not answering: try again in a moment"
	}
	s.log.Error("a page failed", "path", r.URL.Path, "error", err)
	return http.StatusInternalServerError, "the page could not be made: the server's log says why"
}
