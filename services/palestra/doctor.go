package main

import "github.com/palestra-arena/palestra/services/internal/author/doctor"

type doctorCommand struct {
	JSON bool `help:"Print JSON."`
	sandboxFlags
}

func (doctorCommand) Help() string {
	return `It tries each level of the sandbox, starts each compiler and interpreter in the one that would be used, and says how to get what is missing. Run it as the user who will grade.

Examples:
  palestra doctor
  palestra doctor --sandbox-level landlock --json`
}

func (d *doctorCommand) Run(c *console) error {
	report := doctor.Examine(d.sandbox())
	if d.JSON {
		return c.printJSON(report)
	}
	return c.print(report.String())
}
