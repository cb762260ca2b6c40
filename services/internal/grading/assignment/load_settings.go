package assignment

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

func (p part) readSettings() error {
	k := p.keys
	if err := k.Late.Check(); err != nil {
		return p.Errorf("late", "%w", err)
	}
	if k.Replays < 0 {
		return p.Errorf("replays", "the number of replays cannot be below 0")
	}
	for i, language := range k.Languages {
		k.Languages[i] = strings.ToLower(language)
		if !slices.Contains(starter.Languages(), k.Languages[i]) {
			known := strings.Join(starter.Languages(), ", ")
			return p.Errorf(item("languages", i), "there is no language called %.40q: use %s", language, known)
		}
	}
	for i, name := range k.Required {
		if bundle.LeavesOut(name) {
			return p.Errorf(item("required", i), "%.80q is left out of every submission, "+
				"as documents and hidden files are, so it cannot be required", name)
		}
	}
	p.Name = cmp.Or(strings.TrimSpace(plain.Line(k.Name, maxNameBytes)), "Assignment")
	p.Languages = k.Languages
	p.Required = k.Required
	p.Replays = k.Replays
	p.Late = k.Late
	return p.checkFailures("", k.Failures)
}

func (p part) readLimits() error {
	limits := p.keys.Limits
	p.clock = p.info.Clock()
	switch {
	case p.info.MoveSeconds > 0:
		if err := p.refuse("limits.", "stall"); err != nil {
			return err
		}
	case limits.Stall != nil && limits.Clock.MoveTime != nil:
		return p.Errorf("limits.stall", "stall and move_time are the same limit: keep one")
	default:
		// With only a bank, an agent that hangs would hold a core until the bank ran out.
		p.clock.MoveSeconds = cmp.Or(limits.Stall, new(span.Span(defaultStall))).Seconds()
	}
	if err := referee.CheckClock(limits.Clock.Apply(p.clock)); err != nil {
		return p.Errorf("limits", "%w", err)
	}
	p.limits = limits.Resources.Proto()
	if err := sandbox.CheckLimits(p.limits); err != nil {
		return p.Errorf("limits", "%w", err)
	}
	if limits.Budget != nil {
		p.Budget = time.Duration(*limits.Budget)
	}
	return nil
}
