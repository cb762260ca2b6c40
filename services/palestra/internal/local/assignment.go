package local

import (
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// ReadAssignment reads an assignment, prints its warnings, and checks its built-in agents.
func ReadAssignment(c *console.Console, path string) (*assignment.Assignment, error) {
	config, err := SeatConfig(c)
	if err != nil {
		return nil, err
	}
	matchRunner, stop := NewRunner(config)
	defer stop()
	a, err := assignment.Read(c.Games, path)
	if err == nil {
		err = a.CheckBuiltIns(matchRunner.Check)
	}
	if err != nil {
		return nil, console.BadInput(err)
	}
	for _, warning := range a.Warnings {
		c.Say("warning: %s", warning)
	}
	return a, nil
}
