package offline

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// late returns how late a person's work counts as, or nil if nobody has said.
func (p *person) late() *time.Duration { return cmp.Or(p.ownLate, p.teamLate, p.reportedLate) }

// SetLate says how late all the work was, except where the corrections say otherwise.
func (c *Class) SetLate(by time.Duration) {
	for _, p := range c.people {
		p.reportedLate = &by
	}
}

// ApplyWorksheetLateness counts each student's work as late as Moodle's worksheet says,
// except where the corrections say otherwise.
func (c *Class) ApplyWorksheetLateness(policy late.Policy) error {
	if c.roster == nil || c.roster.Kind != roster.Worksheet {
		return errors.New("only Moodle's grading worksheet says how late work is: give it as the --roster")
	}
	if _, found := c.roster.Column(roster.Status); !found {
		return errors.New("the worksheet has no Status column: name it, as in --column status=HEADER")
	}
	if policy.Flat+policy.PerDay == 0 {
		return errors.New("the assignment does not say what lateness costs: add `late: {per_day: 10}` to it")
	}
	for _, p := range c.people {
		if p.moodle.LateBy > 0 {
			p.reportedLate = &p.moodle.LateBy
		}
	}
	return nil
}

// decidedByTeacher reports whether an override deals with lateness, in whichever way.
func (p *person) decidedByTeacher() bool {
	changesMark := func(a grading.Adjustment) bool { return a.Kind != grading.Add }
	return p.ownLate != nil || p.teamLate != nil || slices.ContainsFunc(p.adjustments, changesMark)
}

// tellLateness lists work that the LMS calls late or a draft, until it is dealt with.
func (c *Class) tellLateness(p *person, policy late.Policy) {
	if p.work == nil || p.decidedByTeacher() {
		return
	}
	if p.moodle.Draft {
		c.tellTeacher("%s: Moodle says that it is a draft, which was never submitted. It is graded like any other. "+
			"In the overrides, accept it with `late: 0`, or give a `score:`.", p.Name)
	}
	switch {
	case p.reportedLate != nil:
		// The penalty is applied already.
	case p.work.Late:
		c.tellTeacher("%s: Canvas says that it was late, but not by how much, so nothing is taken off. "+
			"Give `late:` in the overrides.", p.Name)
	case p.moodle.LateBy > time.Duration(policy.Grace):
		c.tellTeacher("%s: Moodle says %q, and nothing is taken off. "+
			"Pass --apply-late, or give `late:` in the overrides.", p.Name, p.moodle.Late)
	case p.moodle.Late != "" && p.moodle.LateBy == 0:
		c.tellTeacher("%s: Moodle says %q, which may mean that it was late, and nothing is taken off. "+
			"Give `late:` in the overrides.", p.Name, p.moodle.Late)
	}
}
