package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// maxFormParts has room for a folder with many files that are then left out.
	maxFormParts = 50_000
	// discardTime is how long a form from someone who is not signed in may take to arrive.
	discardTime = 5 * time.Minute
)

// Input is what a form has sent.
type Input struct {
	Values url.Values
	Files  []File
}

// File is a file in a form or for a download. In a form, its name may include folders, and has not been checked.
type File struct {
	Name string
	Data []byte
}

// Text returns a field's value, without the spaces around it.
func (in Input) Text(field string) string { return strings.TrimSpace(in.Values.Get(field)) }

// Checked reports whether a checkbox was checked, or a named button was pressed.
func (in Input) Checked(field string) bool { return in.Values.Has(field) }

func readInput(w http.ResponseWriter, r *http.Request, form Form) (in Input, err error) {
	tooLarge := cmp.Or(form.TooLarge,
		status.Errorf(codes.ResourceExhausted, "this form may take %s", humanize.IBytes(uint64(form.maxBytes()))))
	if r.ContentLength > form.maxBytes() {
		return in, tooLarge
	}
	r.Body = http.MaxBytesReader(w, r.Body, form.maxBytes())
	if hasFiles(r) {
		in, err = readParts(r)
	} else {
		err = r.ParseForm()
		in.Values = r.PostForm
	}
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return Input{}, tooLarge
	} else if err != nil {
		return Input{}, status.Errorf(codes.InvalidArgument, "the form could not be read: %v", err)
	}
	return in, nil
}

func hasFiles(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/")
}

func readParts(r *http.Request) (Input, error) {
	in := Input{Values: url.Values{}}
	parts, err := r.MultipartReader()
	if err != nil {
		return in, err
	}
	for range maxFormParts {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A form that is cut short gives an error that wraps io.EOF.
			return in, nil
		} else if err != nil {
			return in, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return in, err
		}
		// Part.FileName would drop the folders.
		_, about, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if name, isFile := about["filename"]; !isFile {
			in.Values.Add(part.FormName(), string(data))
		} else if name != "" {
			in.Files = append(in.Files, File{Name: name, Data: data})
		}
	}
	return in, fmt.Errorf("it has more than %d files", maxFormParts)
}

// discardBody reads a request's body, up to a limit, and keeps none of it.
func discardBody(w http.ResponseWriter, r *http.Request, limit int64) {
	// The answer is the same whether or not these succeed.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(discardTime))
	_, _ = io.CopyN(io.Discard, r.Body, limit)
}

// fingerprint returns the same unguessable text for two sendings of one form that was shown once,
// if they have the same content. A script's request has no field "once", and is like no other.
func (in Input) fingerprint(address string) string {
	if in.Text(onceField) == "" {
		return rand.Text()
	}
	sum := sha256.New()
	fmt.Fprintln(sum, address, in.Values.Encode())
	for _, file := range in.Files {
		fmt.Fprintf(sum, "%q %d\n", file.Name, len(file.Data))
		sum.Write(file.Data)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}
