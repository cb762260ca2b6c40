package offline

import (
	"errors"
	"fmt"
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

// gradebookFiles returns the file name of each format.
func gradebookFiles() map[gradebook.Format]string {
	return map[gradebook.Format]string{
		gradebook.CSV:       "grades.csv",
		gradebook.JSON:      "grades.json",
		gradebook.Worksheet: "moodle-worksheet.csv",
		gradebook.Moodle:    "moodle-import.csv",
		gradebook.Canvas:    "canvas-import.csv",
	}
}

// bookFiles returns all the files that a job may write at the top of its folder.
func bookFiles() []string {
	return append(slices.Sorted(maps.Values(gradebookFiles())), feedbackFile, summaryFile)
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
	staffPage := func(row gradebook.Row) string {
		if row.Report == "" {
			return ""
		}
		slug := path.Base(path.Dir(row.Report))
		return link(staffFolder, slug+".html")
	}
	return &feedback.Summary{
		Title:     j.Assignment.Name,
		Rows:      outcome.Rows,
		Attention: outcome.Attention,
		Link:      staffPage,
		Causes:    *j.causes(),
	}
}

func (j *Job) writeBooks(outcome *Outcome) (err error) {
	write := func(name string, contents func(io.Writer) error) {
		outcome.Files = append(outcome.Files, name)
		err = errors.Join(err, atomicfile.WriteFile(j.Folder.path(name), 0o644, contents))
	}
	for _, format := range j.formats() {
		rows := outcome.Rows
		if format != gradebook.CSV && format != gradebook.JSON {
			isUnmatched := func(r gradebook.Row) bool { return r.Status == StatusUnmatched }
			rows = slices.DeleteFunc(slices.Clone(rows), isUnmatched)
		}
		write(gradebookFiles()[format], func(w io.Writer) error { return j.book(rows).Write(w, format) })
	}
	if j.Class.kind == download.Moodle || slices.Contains(j.formats(), gradebook.Worksheet) {
		write(feedbackFile, j.writeMoodleFeedback)
	}
	outcome.Attention = j.Class.attention
	write(summaryFile, j.summary(*outcome).WritePage)

	// A file that only an earlier run wrote would hold old marks.
	for _, name := range bookFiles() {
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
	report := j.markedReport(p)
	row := gradebook.Row{
		Student: p.Student, MaxScore: report.MaxScore, Status: report.Status, Note: feedback.Trouble(report),
	}
	if j.hasReport(p) {
		row.Feedback = feedback.Comment(report, grading.AfterRelease)
		row.Report = path.Join(reportsFolder, p.slug, reportFile)
	}
	if !report.NoMark {
		row.Score = &report.Score
		row.Parts = feedback.Parts(report)
	}
	tell := func(format string, args ...any) { j.Class.tellTeacher("%s: %s", p.Name, fmt.Sprintf(format, args...)) }
	switch w := p.work; {
	case w == nil:
		row.Status = StatusMissing
		if report.NoMark {
			tell("no submission was found, so there is no mark.")
		}
	case w.report == nil:
		row.Status = w.status
		row.Note = w.cause
		if report.NoMark {
			tell("%q has no mark (%s): %s", w.Origins[0], w.status, w.cause)
		}
		if report.NoMark && w.status == StatusUnreadable {
			tell("in the overrides, you can name the agent's file with `main:`, or give other `files:`.")
		}
	case p.doubt != "":
		row.Status = StatusUnmatched
		row.Note = p.doubt
		tell("%q is graded, but is in no file for the LMS: %s. Say whose it is in the overrides, with `submission:`.",
			w.Origins[0], p.doubt)
	case report.Status == grading.StatusRejected && len(p.adjustments) == 0:
		tell("gets 0, because %s.", report.Problem.Cause)
	}
	j.Class.tellLateness(p, j.Assignment.Late)
	row.Note = plain.Line(row.Note, maxNoteBytes)
	return row
}
