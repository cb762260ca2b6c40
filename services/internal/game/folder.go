package game

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// Folder reads the text files that settings name.
type Folder interface {
	// Read returns the text of a file of at most maxBytes, and the path by which to call
	// it. The key is that of the setting that names the file. If the file is not there,
	// the error is a *MissingFile.
	Read(key, written string, maxBytes int) (path, text string, err error)
}

// MissingFile is the error for a file that a Folder does not have.
type MissingFile struct {
	// Description names the file and where it was looked for, in words that can follow
	// "there is no file".
	Description string
}

func (m *MissingFile) Error() string { return "there is no file " + m.Description }

// LocalFolder is the Folder of a user's own command, which may read any file on this
// machine. Relative paths start from it. Empty, it is the current folder.
type LocalFolder string

// Read implements Folder. It takes paths with backslashes too, as Windows writes them.
func (f LocalFolder) Read(_, written string, maxBytes int) (path, text string, err error) {
	path = strings.ReplaceAll(written, `\`, "/")
	if f != "" && !filepath.IsAbs(path) {
		path = filepath.Join(string(f), path)
	}
	text, err = textfile.Read(path, int64(maxBytes))
	if errors.Is(err, fs.ErrNotExist) {
		err = &MissingFile{Description: fmt.Sprintf("%.200q", path)}
	}
	return path, text, err
}
