package gradecmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

type assignmentExportCommand struct {
	Assignment string `arg:"" default:"." help:"The assignment's folder, or its assignment.yaml."`

	Students    bool   `xor:"target" required:"" help:"A zip of the visible part, to hand out."`
	Gradescope  bool   `xor:"target" required:"" help:"A zip to upload as a Gradescope autograder."`
	Classroom50 bool   `xor:"target" required:"" name:"classroom50" help:"A folder for Classroom 50's autograders/ASSIGNMENT, with no hidden cases."`
	Out         string `short:"o" placeholder:"PATH" help:"What to write. Default: students.zip, gradescope.zip or classroom50."`
	Program     string `placeholder:"FILE" help:"The palestra for Linux on amd64 to pack, or that --program-url serves. Default: this one."`
	ProgramURL  string `name:"program-url" placeholder:"URL" help:"Where Classroom 50 can download that program, which is too large to pack."`
}

// Help returns the details and examples for --help.
func (assignmentExportCommand) Help() string {
	return `Examples:
  palestra assignment export p2 --students
  palestra assignment export p2 --gradescope --out p2-autograder.zip
  palestra assignment export p2 --classroom50 --program-url https://example.edu/ai/palestra`
}

// Validate is called by the parser.
func (e *assignmentExportCommand) Validate() error {
	if e.ProgramURL != "" && !e.Classroom50 {
		return errors.New("--program-url needs --classroom50")
	}
	return nil
}

func (e *assignmentExportCommand) Run(c *console.Console) error {
	a, err := local.ReadAssignment(c, e.Assignment)
	if err != nil {
		return err
	}
	if files := a.DescribeGameFiles(); files != "" && (e.Students || e.Classroom50) {
		c.Say("%s", files)
	}
	if e.Students {
		return e.saveZip(c, "students.zip", handout.Handout(a), "Hand it out: it has nothing of the hidden cases.")
	}
	if a.Tournament != nil {
		c.Say("warning: submissions are graded one by one there, so the class tournament's %g points are left out",
			a.Tournament.Points)
	}
	if e.Classroom50 {
		return e.saveClassroom50(c, a)
	}
	_, program, err := e.readProgram()
	if err != nil {
		return err
	}
	return e.saveZip(c, "gradescope.zip", handout.Gradescope(a, program), handout.GradescopeAdvice(a))
}

func (e *assignmentExportCommand) readProgram() (path string, program []byte, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", nil, err
	}
	path = cmp.Or(e.Program, self)
	program, err = handout.ReadProgram(path)
	return path, program, console.BadInput(err)
}

func (e *assignmentExportCommand) saveClassroom50(c *console.Console, a *assignment.Assignment) error {
	advice := "The program is too large for Classroom 50's bundles, so this needs palestra on the runner's PATH, " +
		"as in the worker image. For the default runner, export again with --program-url."
	var download *handout.Download
	if e.ProgramURL != "" {
		path, program, err := e.readProgram()
		if err != nil {
			return err
		}
		if download, err = handout.NewDownload(e.ProgramURL, program); err != nil {
			return console.BadInput(fmt.Errorf("--program-url: %w", err))
		}
		advice = fmt.Sprintf("Put %s at %s, with no sign-in. "+
			"The autograder runs no other file: it checks the SHA-256, %s.",
			path, download.URL, download.SHA256)
	}
	files, err := handout.Classroom50(a, download)
	if err != nil {
		return console.BadInput(err)
	}
	folder := cmp.Or(e.Out, "classroom50")
	if err := files.WriteFolder(folder); err != nil {
		return console.BadInput(err)
	}
	return c.Print(fmt.Sprintf("Wrote %s. Commit its contents as CLASSROOM/autograders/ASSIGNMENT. "+
		"Students can read them, so they have no hidden case.\n%s\n", folder, advice))
}

func (e *assignmentExportCommand) saveZip(
	c *console.Console,
	defaultPath string,
	files handout.Files,
	advice string,
) error {
	path := cmp.Or(e.Out, defaultPath)
	if err := atomicfile.WriteFile(path, 0o600, files.WriteZip); err != nil {
		return err
	}
	return c.Print(fmt.Sprintf("Wrote %s. %s\n", path, advice))
}
