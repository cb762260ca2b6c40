package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/grading/statement"
)

// StatementFile is the file that tells students the task.
const StatementFile = "README.md"

// Statement is the task that an assignment sets. No mark depends on it.
type Statement struct {
	Markdown string
	// Attachments are the images and PDFs that it links to, by path.
	Attachments map[string][]byte
}

// FilesWithStatement is Files with those of the statement, for people and for a course.
func (a *Assignment) FilesWithStatement() map[string][]byte {
	files := a.Files()
	maps.Copy(files, a.Statement.Attachments)
	if _, isGraded := files[StatementFile]; !isGraded && a.Statement.Markdown != "" {
		files[StatementFile] = []byte(a.Statement.Markdown)
	}
	return files
}

// readStatement reads the statement, after all the other files. Grading does not need it, so
// whatever is wrong with it is only a warning.
func (l *loader) readStatement() {
	entries, _ := fs.ReadDir(l.fsys, ".") // The assignment's own file has been read from there.
	isStatement := func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), StatementFile) }
	if i := slices.IndexFunc(entries, isStatement); i >= 0 {
		l.readMarkdown(entries[i].Name())
	}
	kept := l.FilesWithStatement()
	for _, entry := range entries {
		name := entry.Name()
		if _, isKept := kept[name]; !isKept && statement.MediaType(name) != "" && name[0] != '.' {
			l.warnOf(name, "students do not get this file: to hand it out, link to it from %s", StatementFile)
		}
	}
}

func (l *loader) readMarkdown(name string) {
	data, err := l.read(name, statement.MaxBytes)
	if err != nil {
		l.warnOf(name, "students do not get this file: %v", err)
		return
	}
	l.Statement = Statement{Markdown: textfile.Decode(data), Attachments: map[string][]byte{}}
	outline := statement.Read(l.Statement.Markdown)
	if outline.HasHTML {
		l.warnOf(name, "pages leave out its HTML: write Markdown, such as ![the board](board.png) for an image")
	}
	for _, linked := range outline.Files {
		if err := l.attach(linked); err != nil {
			l.warnOf(name, "students do not get %.200q, which it links to: %v", linked, err)
		}
	}
}

// attach adds a file that the statement links to, unless the handout has it for another reason.
func (l *loader) attach(name string) error {
	_, isVisible := l.visibleFiles[name]
	_, isHidden := l.hiddenFiles[name]
	mayAttach := statement.MediaType(name) != ""
	switch {
	case isVisible && !mayAttach:
		return nil
	case isHidden && !isVisible:
		return errors.New("it belongs to the hidden part")
	case !mayAttach:
		return errors.New("only images and PDFs are handed out")
	}
	data, err := l.read(name, MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	} else if err != nil {
		return err
	}
	l.Statement.Attachments[name] = data
	return nil
}

func (l *loader) warnOf(name, format string, args ...any) {
	l.Warnings = append(l.Warnings, filepath.Join(l.folder, name)+": "+fmt.Sprintf(format, args...))
}
