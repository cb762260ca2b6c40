package console

import (
	"github.com/schollz/progressbar/v3"
)

// Stages shows one bar after another.
type Stages struct {
	owner *Console
	name  string
	bar   *progressbar.ProgressBar
}

func NewStages(c *Console) *Stages { return &Stages{owner: c} }

func (s *Stages) Show(name string, done, total int) {
	if total == 0 {
		return
	}
	if name != s.name {
		s.Finish()
		s.name, s.bar = name, s.owner.Progress(total, name)
	}
	_ = s.bar.Set(done) // a bar is only for show
	s.owner.Log.Debug("progress", name, done, "of", total)
}

func (s *Stages) Finish() {
	if s.bar != nil {
		_ = s.bar.Finish()
	}
}
