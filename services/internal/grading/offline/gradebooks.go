package offline

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

const (
	summaryFile  = "summary.html"
	feedbackFile = "moodle-feedback.zip"
)

func fileOf() map[gradebook.Format]string {
	return map[gradebook.Format]string{
		gradebook.CSV: "grades.csv", gradebook.JSON: "grades.json",
		gradebook.Worksheet: "moodle-worksheet.csv", gradebook.Moodle: "moodle-import.csv", gradebook.Canvas: "canvas-import.csv",
	}
}

// bookFiles returns all the files that a job may write at the top of its folder.
func bookFiles() []string {
	return append(slices.Sorted(maps.Values(fileOf())), feedbackFile, summaryFile)
}

// formats returns the gradebooks that the roster and the download call for.
func (j *Job) formats() []gradebook.Format {
	formats := []gradebook.Format{gradebook.CSV, gradebook.JSON}
	switch list := j.Class.roster; {
	case list == nil && j.Class.kind == download.Canvas, list != nil && list.Kind == roster.Canvas:
		return append(formats, gradebook.Canvas)
	case list != nil && list.Kind == roster.Worksheet:
		return append(formats, gradebook.Worksheet)
	case list != nil && gradebook.MoodleKnows(list.Students):
		return append(formats, gradebook.Moodle)
	}
	return formats
}

func (j *Job) book(rows []gradebook.Row) gradebook.Book {
	return gradebook.Book{Title: j.Assignment.Name, Rows: rows, Export: j.Class.roster, Column: j.Column}
}

// Check returns an error if the gradebooks could not be written, which is better
// known before any match is played.
func (j *Job) Check() error {
	if len(j.Class.works) == 0 {
		return errors.New("there is no submission left to grade")
	}
	for _, format := range j.formats() {
		if err := j.book(nil).Write(io.Discard, format); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) outcome() (outcome Outcome) {
	slices.Sort(j.Class.attention) // some came in whichever order the work was done
	for _, p := range j.Class.people {
		outcome.Rows = append(outcome.Rows, j.rowOf(p))
	}
	for _, w := range j.Class.works {
		if w.status == StatusError {
			outcome.Errors++
		}
	}
	j.Class.attention = append(j.causes().Shared(), j.Class.attention...)
	outcome.Attention = j.Class.attention
	return outcome
}

// causes counts why the submissions failed.
func (j *Job) causes() *feedback.Causes {
	causes := new(feedback.Causes)
	for _, w := range j.Class.works {
		if w.report != nil {
			causes.Count(*w.report)
		} else {
			causes.CountUngraded(w.status, w.cause)
		}
	}
	return causes
}

func (j *Job) summary(outcome Outcome) *feedback.Summary {
	summary := &feedback.Summary{Title: j.Assignment.Name, Rows: outcome.Rows, Attention: outcome.Attention, Link: func(row gradebook.Row) string {
		if row.Report == "" {
			return ""
		}
		return link(staffFolder, path.Base(path.Dir(row.Report))+".html")
	}}
	summary.Causes = *j.causes()
	return summary
}

func (j *Job) writeBooks(outcome *Outcome) (err error) {
	write := func(name string, contents func(io.Writer) error) {
		outcome.Files = append(outcome.Files, name)
		err = errors.Join(err, atomicfile.WriteFile(j.Folder.path(name), 0o644, contents))
	}
	for _, format := range j.formats() {
		rows := outcome.Rows
		if format != gradebook.CSV && format != gradebook.JSON {
			rows = slices.DeleteFunc(slices.Clone(rows), func(r gradebook.Row) bool { return r.Status == StatusUnmatched })
		}
		write(fileOf()[format], func(w io.Writer) error { return j.book(rows).Write(w, format) })
	}
	if j.Class.kind == download.Moodle || slices.Contains(j.formats(), gradebook.Worksheet) {
		write(feedbackFile, j.writeMoodleFeedback)
	}
	outcome.Attention = j.Class.attention
	write(summaryFile, j.summary(*outcome).WritePage)

	for _, name := range bookFiles() { // an earlier run's would hold old marks
		if !slices.Contains(outcome.Files, name) {
			if stale := os.Remove(j.Folder.path(name)); !errors.Is(stale, fs.ErrNotExist) {
				err = errors.Join(err, stale)
			}
		}
	}
	return err
}

// rowOf returns a person's row, and notes what the teacher must do about it.
func (j *Job) rowOf(p *person) gradebook.Row {
	report, marked := j.reportOf(p)
	row := gradebook.Row{Student: p.Student, MaxScore: report.MaxScore, Status: report.Status, Note: feedback.Trouble(report)}
	if j.hasReport(p) {
		row.Feedback = feedback.Comment(report, grading.AfterRelease)
		row.Report = path.Join(reportsFolder, p.slug, reportFile)
	}
	if marked {
		row.Score, row.Parts = &report.Score, feedback.Parts(report)
	}
	attend := func(format string, args ...any) { j.Class.attend("%s: "+format, append([]any{p.Name}, args...)...) }
	switch w := p.work; {
	case w == nil:
		if row.Status = StatusMissing; !marked {
			attend("no submission was found, so there is no mark.")
		}
	case w.report == nil:
		if row.Status, row.Note = w.status, w.cause; !marked {
			attend("%q has no mark (%s): %s", w.Origins[0], w.status, w.cause)
		}
		if !marked && w.status == StatusUnreadable {
			attend("in the overrides, you can name the agent's file with `main:`, or give other `files:`.")
		}
	case p.doubt != "":
		row.Status, row.Note = StatusUnmatched, p.doubt
		attend("%q is graded, but is in no file for the LMS: %s. Say whose it is in the overrides, with `submission:`.", w.Origins[0], p.doubt)
	case report.Status == grading.StatusRejected && len(p.adjustments) == 0:
		attend("gets 0, because %s.", report.Problem.Cause)
	}
	j.Class.attendToLateness(p, j.Assignment.Late)
	row.Note = plain.Line(row.Note, maxNoteBytes)
	return row
}
