package offline

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/internal/grading/overrides"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// Request is what a user asks of `palestra grade`. It decides how one submission is treated
// differently from a class, and NewJob turns it into a Job.
type Request struct {
	// Assignment is the whole of what was read from AssignmentPath.
	Assignment     *assignment.Assignment
	AssignmentPath string
	// Submissions were opened from SubmissionsPath.
	Submissions     *download.Download
	SubmissionsPath string
	// Out is the folder for marks and reports. A class needs one.
	Out string
	// Hidden grades one submission on the hidden cases too. A class always is.
	Hidden bool

	// Rosters and Overrides are the paths of a teacher's files. Both are optional.
	Rosters   []string
	Overrides string
	// RosterColumns gives the rosters' header for a field.
	RosterColumns map[roster.Field]string
	// CanvasColumn is the title of the Canvas assignment to fill in.
	CanvasColumn string
	// ApplyLate applies the late policy to the lateness in Moodle's worksheet.
	ApplyLate bool

	// Format asks for the result file of "gradescope", "classroom50" or "junit".
	Format string
	// Metadata is the path of Gradescope's submission_metadata.json, if there is one.
	Metadata string

	// BuiltInSource is as in Job.
	BuiltInSource fs.FS
}

// IsClass reports whether the submissions are a class's, and not a single one.
func (r Request) IsClass() bool { return r.Submissions.Kind != download.One }

// SkipsHidden reports whether the assignment has hidden cases that the job leaves out.
func (r Request) SkipsHidden() bool { return !r.IsClass() && !r.Hidden && r.Assignment.HasHidden() }

// SandboxConfig returns the user's choice of sandbox, with Trust also set for students who
// check their own work: their code may run unconfined if no sandbox works on their machine.
//
// That is taken to be so only for one submission and an assignment with no hidden cases.
// Whoever has hidden cases is a teacher, and the code is someone else's.
func (r Request) SandboxConfig(chosen sandbox.Config) sandbox.Config {
	if !r.IsClass() && !r.Assignment.HasHidden() {
		chosen.Trust = true
	}
	return chosen
}

// NewJob reads all the input files, so that a mistake in one is found before any match. Every
// error is such a mistake. The job still needs its folder and its grader.
func (r Request) NewJob() (*Job, error) {
	if r.IsClass() && r.Out == "" {
		return nil, fmt.Errorf("%s holds a class: say where its marks go with --out DIR, "+
			"or pass --as one if it is one submission", r.SubmissionsPath)
	}
	if r.IsClass() && r.Metadata != "" {
		return nil, fmt.Errorf("--metadata is about one submission, and %s holds a class: "+
			"give `late:` in --overrides, or pass --as one", r.SubmissionsPath)
	}
	graded := r.Assignment
	if r.SkipsHidden() {
		graded = graded.Visible()
	}
	class, err := r.readClass(graded)
	if err != nil {
		return nil, err
	}
	if err := r.applyLateness(class); err != nil {
		return nil, err
	}
	job := &Job{
		Assignment:    graded,
		Class:         class,
		Column:        r.CanvasColumn,
		ResultFile:    resultFile(r.Format),
		BuiltInSource: r.BuiltInSource,
	}
	return job, job.Check()
}

func (r Request) readClass(graded *assignment.Assignment) (_ *Class, err error) {
	var students *roster.Roster
	if len(r.Rosters) > 0 {
		if students, err = roster.ReadAll(r.Rosters, r.RosterColumns); err != nil {
			return nil, err
		}
	}
	var corrections overrides.File
	if r.Overrides != "" {
		if corrections, err = overrides.Read(r.Overrides, graded); err != nil {
			return nil, err
		}
	}
	// The teacher's own files may be in the same folder as the submissions.
	r.Submissions.Omit(r.AssignmentPath, r.Overrides)
	r.Submissions.Omit(r.Rosters...)
	return NewClass(r.Submissions, students, corrections)
}

func (r Request) applyLateness(class *Class) error {
	if r.ApplyLate {
		if err := class.ApplyWorksheetLateness(r.Assignment.Late); err != nil {
			return fmt.Errorf("--apply-late: %w", err)
		}
	}
	if r.Metadata != "" {
		lateness, err := handout.ReadLateness(r.Metadata)
		if err != nil {
			return err
		}
		class.SetLate(lateness)
	}
	return nil
}

// resultFile returns the file that another grader reads, or nil for any other format.
func resultFile(format string) *ResultFile {
	switch format {
	case "gradescope":
		return &ResultFile{Name: "results.json", Write: feedback.WriteGradescope}
	case "junit":
		return &ResultFile{Name: "junit.xml", Write: feedback.WriteJUnit}
	case "classroom50":
		return &ResultFile{Name: "result.json", Write: func(w io.Writer, report grading.Report) error {
			return feedback.WriteClassroom50(w, report, os.Getenv, time.Now())
		}}
	}
	return nil
}
