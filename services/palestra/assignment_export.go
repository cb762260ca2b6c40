package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/palestra-arena/palestra/services/internal/durable"
	"github.com/palestra-arena/palestra/services/internal/export"
)

type assignmentExportCommand struct {
	Assignment string `arg:"" default:"." help:"The assignment's folder, or its assignment.yaml."`

	Students    bool   `xor:"target" required:"" help:"A zip of the visible part, to hand out."`
	Gradescope  bool   `xor:"target" required:"" help:"A zip to upload as a Gradescope autograder."`
	Classroom50 bool   `xor:"target" required:"" name:"classroom50" help:"A folder for Classroom 50's autograders/ASSIGNMENT, with no hidden cases."`
	Out         string `short:"o" placeholder:"PATH" help:"What to write. Default: students.zip, gradescope.zip or classroom50."`
	Program     string `placeholder:"FILE" help:"The palestra for Linux on amd64 to pack. Default: this one."`
}

func (assignmentExportCommand) Help() string {
	return `Examples:
  palestra assignment export p2 --students
  palestra assignment export p2 --gradescope --out p2-autograder.zip`
}

func (e *assignmentExportCommand) Run(c *console) error {
	a, err := readAssignment(c, e.Assignment)
	if err != nil {
		return err
	}
	if e.Students {
		return e.saveZip(c, "students.zip", export.Handout(a), "Hand it out: it has nothing of the hidden cases.")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := export.ReadProgram(cmp.Or(e.Program, self))
	if err != nil {
		return badInput(err)
	}
	if a.Tournament != nil {
		c.say("warning: submissions are graded one by one there, so the class tournament's %g points are left out", a.Tournament.Points)
	}
	if e.Gradescope {
		return e.saveZip(c, "gradescope.zip", export.Gradescope(a, program), export.GradescopeAdvice(a))
	}

	if len(a.Visible().Cases) == 0 {
		return badInput(errors.New("the assignment has no visible case, and Classroom 50 can be given no other"))
	}
	folder := cmp.Or(e.Out, "classroom50")
	if err := export.Classroom50(a, program).WriteFolder(folder); err != nil {
		return badInput(err)
	}
	return c.print(fmt.Sprintf("Wrote %s. Commit its contents as CLASSROOM/autograders/ASSIGNMENT. Students can read them, so they have no hidden case.\n", folder))
}

func (e *assignmentExportCommand) saveZip(c *console, usual string, files export.Files, advice string) error {
	path := cmp.Or(e.Out, usual)
	if err := durable.WriteFile(path, 0o600, files.WriteZip); err != nil {
		return err
	}
	return c.print(fmt.Sprintf("Wrote %s. %s\n", path, advice))
}
