package offline

import (
	"os"

	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// UseFolder gives the job its folder, and returns a function that closes it. With no path, the
// folder is temporary, and the job writes no reports or gradebooks.
func (j *Job) UseFolder(path string) (closeFolder func(), err error) {
	if path != "" {
		if j.Folder, err = OpenFolder(path); err != nil {
			return nil, err
		}
		return func() { j.Folder.Close() }, nil
	}

	temporary, err := tempdir.New(os.TempDir(), "grade")
	if err != nil {
		return nil, err
	}
	remove := func() { _ = temporary.Remove() } // if this fails, a later run removes it
	if j.Folder, err = OpenFolder(temporary.Path); err != nil {
		remove()
		return nil, err
	}
	j.MarksOnly = true
	return func() {
		j.Folder.Close()
		remove()
	}, nil
}

// SeatConfig returns a machine's way to run agents, changed for the job's matches. Submissions
// come from the job's folder, are always built from their source, and run in a sandbox.
func (j *Job) SeatConfig(machine seat.Config, box *sandbox.Sandbox) seat.Config {
	machine.Bundles = j.Folder.Bundle
	machine.SourceOnly = true
	machine.Sandbox = box
	return machine
}
