// Package systemcmd has the commands that describe this installation: `palestra doctor` and
// `palestra version`.
package systemcmd

import (
	"github.com/palestra-arena/palestra/services/internal/author/doctor"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Doctor is `palestra doctor`.
type Doctor struct {
	JSON bool `help:"Print JSON."`
	flags.Sandbox
}

// Help returns the details and examples for --help.
func (Doctor) Help() string {
	return `It tries each level of the sandbox, starts each compiler and interpreter in the one that
would be used, and says how to get what is missing. Run it as the user who will grade.

Examples:
  palestra doctor
  palestra doctor --sandbox-level landlock --json`
}

// Run runs the command.
func (d *Doctor) Run(c *console.Console) error {
	report := doctor.Examine(sandbox.New(d.SandboxConfig()))
	if d.JSON {
		return c.PrintJSON(report)
	}
	return c.Print(report.String())
}
