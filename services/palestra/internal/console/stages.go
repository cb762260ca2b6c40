package console

import (
	"github.com/schollz/progressbar/v3"
)

// Stages shows a progress bar for each stage of a job, one after another.
type Stages struct {
	owner *Console
	name  string
	bar   *progressbar.ProgressBar
}

// NewStages returns stages that draw on a console.
func NewStages(c *Console) *Stages { return &Stages{owner: c} }

// Show reports the progress of a stage. A new name replaces the bar of the stage before.
func (s *Stages) Show(name string, done, total int) {
	if total == 0 {
		return
	}
	if name != s.name {
		s.Finish()
		s.name = name
		s.bar = s.owner.Progress(total, name)
	}
	_ = s.bar.Set(done) // a bar that cannot be drawn does no harm
	s.owner.Log.Debug("progress", name, done, "of", total)
}

// Finish clears the last bar.
func (s *Stages) Finish() {
	if s.bar != nil {
		_ = s.bar.Finish()
	}
}
