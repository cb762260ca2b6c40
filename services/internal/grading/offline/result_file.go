package offline

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
)

// ResultFile is a report in the form that another platform takes, such as Gradescope.
type ResultFile struct {
	Name string
	// Write may return feedback.ErrNoResultFile.
	Write func(io.Writer, grading.Report) error
}

// WriteResultFile writes the result file of a single submission, once the job has run. It
// goes to the top of the folder, or to stdout if the job is MarksOnly.
//
// If the platform must get no file, it writes none and removes that of an earlier run.
func (j *Job) WriteResultFile(stdout io.Writer) error {
	if j.ResultFile == nil {
		return nil
	}
	write := func(w io.Writer) error { return j.ResultFile.Write(w, j.First()) }
	path := j.Folder.path(j.ResultFile.Name)
	var err error
	if j.MarksOnly {
		err = write(stdout)
	} else {
		err = atomicfile.WriteFile(path, 0o644, write)
	}
	if !errors.Is(err, feedback.ErrNoResultFile) {
		return err
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
