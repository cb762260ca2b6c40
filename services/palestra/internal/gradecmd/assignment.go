package gradecmd

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// Assignment is `palestra assignment`.
type Assignment struct {
	Init   assignmentInitCommand   `cmd:"" help:"Write an example assignment, to edit."`
	Check  assignmentCheckCommand  `cmd:"" help:"Find mistakes, grade the built-in agents, and estimate the time for a class."`
	Export assignmentExportCommand `cmd:"" help:"Pack an assignment for students, Gradescope or Classroom 50."`
}

// Help returns the details and examples for --help.
func (Assignment) Help() string {
	return `Example:
  palestra assignment init ${template} p1`
}

type assignmentInitCommand struct {
	Template string `arg:"" help:"${templates}."`
	Dir      string `arg:"" help:"The folder to write it in."`
}

// Help returns the details and examples for --help.
func (assignmentInitCommand) Help() string {
	return `The folder gets assignment.yaml, which students may have, and hidden.yaml, with a new
secret. No file is replaced.

Example:
  palestra assignment init ${template} p1`
}

func (a *assignmentInitCommand) Run(c *console.Console) error {
	files, err := assignment.Template(c.Games, a.Template, rand.Reader)
	if err != nil {
		return console.BadInput(err)
	}
	visible := filepath.Join(a.Dir, assignment.File)
	hidden := filepath.Join(a.Dir, assignment.HiddenFile)
	for _, path := range []string{visible, hidden} {
		if _, err := os.Lstat(path); err == nil {
			return console.BadInput(fmt.Errorf("%s is in the way: choose a new folder", path))
		}
	}
	if err := os.MkdirAll(a.Dir, 0o777); err != nil {
		return console.BadInput(err)
	}
	err = errors.Join(
		os.WriteFile(visible, files[assignment.File], 0o666),
		os.WriteFile(hidden, files[assignment.HiddenFile], 0o600),
	)
	if err != nil {
		return err
	}
	return c.Print(fmt.Sprintf("Students may have %s. Keep %s from them.\n"+
		"Edit both, then run: palestra assignment check %s\n", visible, hidden, a.Dir))
}
