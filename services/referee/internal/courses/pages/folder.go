package pages

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// folder is the files of an assignment, by their paths in it.
type folder map[string][]byte

// folderForm returns a form for staff that may bring an assignment's files.
func folderForm(name string, act action) web.Form {
	f := form(name, staff(), act)
	f.MaxBytes = bundle.MaxBytes
	f.TooLarge = folderTooLarge()
	return f
}

func folderTooLarge() error {
	return status.Errorf(codes.ResourceExhausted, "an assignment's files may take %d MiB", assignment.MaxBytes>>20)
}

// readFolder returns the assignment in some files, or in one zip. It may be inside other folders.
func readFolder(files []web.File) (_ folder, err error) {
	if len(files) == 0 {
		return nil, invalid("choose the assignment's folder, or a zip of it, first")
	}
	if len(files) == 1 && strings.EqualFold(path.Ext(files[0].Name), ".zip") {
		if files, err = unzip(files[0].Data); err != nil {
			return nil, err
		}
	}
	all := folder{}
	for _, file := range files {
		// macOS stores accents decomposed.
		if name := path.Clean(norm.NFC.String(file.Name)); fs.ValidPath(name) && !isClutter(name) {
			all[name] = file.Data
		}
	}
	root, err := all.root()
	if err != nil {
		return nil, err
	}
	inside := folder{}
	for name, content := range all {
		if rest, isInside := strings.CutPrefix(name, root); isInside {
			inside[rest] = content
		}
	}
	return inside, nil
}

// isClutter reports whether a file is one that a system or a tool keeps for itself.
func isClutter(name string) bool {
	return strings.Contains("/"+name, "/.") || strings.Contains("/"+name, "/__MACOSX/")
}

// root returns the prefix of the paths in the outermost folder that has an assignment.yaml.
func (f folder) root() (string, error) {
	var roots []string
	for name := range f {
		if prefix, base := path.Split(name); base == assignment.File {
			roots = append(roots, prefix)
		}
	}
	depth := func(prefix string) int { return strings.Count(prefix, "/") }
	slices.SortFunc(roots, func(a, b string) int { return cmp.Or(depth(a)-depth(b), cmp.Compare(a, b)) })
	switch {
	case len(roots) == 0:
		return "", invalid(
			"there is no %s among these files: choose the assignment's folder, or a zip of it",
			assignment.File,
		)
	case len(roots) > 1 && depth(roots[0]) == depth(roots[1]):
		return "", invalid("both %.100q and %.100q hold an assignment: choose only one", roots[0], roots[1])
	}
	return roots[0], nil
}

func unzip(data []byte) (files []web.File, err error) {
	archive, err := bundle.OpenArchive(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, invalid("%v", err)
	}
	bytesLeft := int64(assignment.MaxBytes)
	for _, entry := range archive.File {
		if !entry.Mode().IsRegular() || isClutter(path.Clean(entry.Name)) {
			continue
		}
		content, err := readEntry(entry, bytesLeft+1)
		if err != nil {
			return nil, invalid("the zip is damaged, or has a password: pack it again (%v)", err)
		}
		bytesLeft -= int64(len(content))
		if bytesLeft < 0 {
			return nil, folderTooLarge()
		}
		files = append(files, web.File{Name: entry.Name, Data: content})
	}
	return files, nil
}

func readEntry(entry *zip.File, limit int64) ([]byte, error) {
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(io.LimitReader(reader, limit))
}

func (f folder) zip() ([]byte, error) {
	var archive bytes.Buffer
	err := handout.Files(f).WriteZip(&archive)
	return archive.Bytes(), err
}

// document is one of an assignment's files that a page lets the staff edit.
type document struct{ Name, Purpose, Text string }

func (f folder) documents() []document {
	documents := []document{
		{Name: assignment.File, Purpose: "The game, the visible cases and the late policy. Students get this file."},
		{Name: assignment.HiddenFile, Purpose: "The cases that students do not see. It may be empty."},
		{Name: assignment.StatementFile, Purpose: "The task, in Markdown. Students read it on the assignment's page."},
	}
	for i, d := range documents {
		documents[i].Text = textfile.Decode(f[d.Name])
	}
	return documents
}

// edit makes a form's changes to the documents. One that has not changed keeps its very bytes,
// so that a corrected statement calls for no regrade.
func (f folder) edit(in web.Input) {
	for _, d := range f.documents() {
		text := textfile.Decode([]byte(in.Values.Get(d.Name)))
		switch {
		case !in.Values.Has(d.Name) || text == d.Text:
		case strings.TrimSpace(text) == "":
			delete(f, d.Name)
		default:
			f[d.Name] = []byte(text)
		}
	}
}
