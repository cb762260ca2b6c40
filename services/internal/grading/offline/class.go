package offline

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/overrides"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

const (
	maxNameBytes = 200
	maxNoteBytes = 1000
)

// Class is the students and the submissions, matched to each other.
type Class struct {
	kind   download.Kind
	roster *roster.Roster // or nil
	people []*person
	works  []*work

	mu        sync.Mutex
	attention []string
}

// person is a row of the gradebook: a student, or the unknown owner of a submission.
type person struct {
	roster.Student
	work   *work // or nil
	inTeam bool
	// doubt says why it is not known whose the work is.
	doubt string
	slug  string // the name of the report's folder

	adjustments []grading.Adjustment
	// ownLate and teamLate say how late the work was, if the teacher has said, and
	// reportedLate if the LMS has. The first that is set wins.
	ownLate, teamLate, reportedLate *time.Duration
	// moodle is the work's status in Moodle's worksheet.
	moodle roster.Submission
	// teamEntry is the team's folder in Moodle's download, even if other files are graded.
	teamEntry *download.Entry
}

// NewClass matches a download to a roster, which may be nil, and applies a teacher's
// corrections. An error is a mistake in those.
func NewClass(work *download.Download, list *roster.Roster, corrections overrides.File) (*Class, error) {
	c := &Class{kind: work.Kind, roster: list}
	entries, strays := slices.Clone(work.Entries), slices.Clone(work.Strays)
	for _, name := range corrections.Ignore {
		before := len(entries) + len(strays)
		entries = slices.DeleteFunc(entries, func(e *download.Entry) bool { return isCalled(e, name) })
		strays = slices.DeleteFunc(strays, func(stray string) bool { return stray == name })
		if len(entries)+len(strays) == before {
			c.attend("The overrides ignore %q, which is not in the download.", name)
		}
	}
	for _, stray := range strays {
		c.attend("%q is in the download, and was not taken for a submission.", stray)
	}

	m := newMatcher(list, entries, work.Kind)
	for i, student := range m.students {
		p := &person{Student: student}
		if list != nil {
			p.moodle = list.Submission(i)
		}
		c.people = append(c.people, p)
	}
	given, err := c.correct(m, entries, corrections)
	if err != nil {
		return nil, err
	}
	c.match(m, slices.DeleteFunc(entries, func(e *download.Entry) bool { return given[e] }))
	if err := c.setMains(m, corrections); err != nil {
		return nil, err
	}
	c.name()
	c.attendToRoster()
	return c, nil
}

// setMains applies the overrides that name a main file. It needs the work to be matched.
func (c *Class) setMains(m *matcher, corrections overrides.File) error {
	for _, o := range corrections.Students {
		if o.Main == "" {
			continue
		}
		for _, p := range c.named(m, o.Who) {
			switch {
			case p.work == nil:
				return corrections.Errorf(o, "main names a file, and %s has no submission", p.Name)
			case p.work.main != "" && p.work.main != o.Main:
				return corrections.Errorf(o, "this submission is given two mains, %q and %q", p.work.main, o.Main)
			}
			p.work.main = o.Main
		}
	}
	return nil
}

// named returns the people whom an override means, once correct has accepted it.
func (c *Class) named(m *matcher, who string) (people []*person) {
	places, _ := m.named(who)
	for i, p := range c.people {
		// With no roster, correct adds a person for a name that is not in the download.
		if slices.Contains(places, i) || places == nil && p.ID == who {
			people = append(people, p)
		}
	}
	return people
}

// attendToRoster lists what the roster's files lack for an upload.
func (c *Class) attendToRoster() {
	if c.roster == nil {
		return
	}
	if c.roster.IsGroupRoster() {
		c.attend("A group roster does not say what Canvas's assignment is worth, so the marks are not scaled to it. " +
			"Give the gradebook's export too, as a second --roster.")
	}
	for i, student := range c.roster.Students {
		if c.roster.Kind == roster.Worksheet && c.roster.Row(i) == nil {
			c.attend("%s: the worksheet has no row for this student, so no mark can be uploaded.", student.Name)
		}
	}
}

func isCalled(e *download.Entry, name string) bool {
	return slices.ContainsFunc(append([]string{e.Name}, e.Origins...), func(called string) bool {
		return roster.Fold(called) == roster.Fold(strings.TrimSuffix(name, "/"))
	})
}

// correct applies the overrides, and returns the entries that they give to someone.
func (c *Class) correct(m *matcher, entries []*download.Entry, corrections overrides.File) (map[*download.Entry]bool, error) {
	given := map[*download.Entry]bool{}
	for _, o := range corrections.Students {
		places, err := m.named(o.Who)
		if places == nil && c.roster == nil && o.Files != "" { // someone who is not in the download
			places, err = []int{len(c.people)}, nil
			c.people = append(c.people, &person{Student: roster.Student{ID: o.Who, Name: plain.Line(o.Who, maxNameBytes)}})
		}
		var entry *download.Entry
		if err == nil {
			entry, err = entryFor(o, entries)
		}
		if err != nil {
			return nil, corrections.Errorf(o, "%w", err)
		}
		var w *work
		if entry != nil {
			w, given[entry] = &work{Entry: entry}, true
			c.works = append(c.works, w)
		}
		for _, place := range places {
			p := c.people[place]
			p.adjustments = append(p.adjustments, o.Adjustments...)
			if len(places) > 1 {
				p.teamLate = cmp.Or(o.Late, p.teamLate)
			} else {
				p.ownLate = cmp.Or(o.Late, p.ownLate)
			}
			if w != nil && p.work != nil {
				return nil, corrections.Errorf(o, "%s is given files twice", p.Name)
			} else if w != nil {
				p.work, p.inTeam = w, len(places) > 1
				if entry.MoodleFolder != "" && (p.inTeam || m.index.Team(o.Who) != nil) {
					p.teamEntry = entry
				}
			}
		}
	}
	return given, nil
}

// entryFor returns the files that an override names, if it names any.
func entryFor(o overrides.Override, entries []*download.Entry) (*download.Entry, error) {
	if o.Files != "" {
		if _, err := os.Stat(o.Files); err != nil {
			return nil, fmt.Errorf("there are no files at %s", o.Files)
		}
		return download.Single(o.Files), nil
	}
	if o.Submission == "" {
		return nil, nil
	}
	called := slices.DeleteFunc(slices.Clone(entries), func(e *download.Entry) bool { return !isCalled(e, o.Submission) })
	if exact := slices.IndexFunc(called, func(e *download.Entry) bool { return slices.Contains(e.Origins, o.Submission) }); exact >= 0 {
		return called[exact], nil
	} else if len(called) != 1 {
		return nil, fmt.Errorf("%d submissions in the download are called %.200q: give the whole name of the file or folder", len(called), o.Submission)
	}
	return called[0], nil
}

// match gives each entry to its students, or else a row of its own.
func (c *Class) match(m *matcher, entries []*download.Entry) {
	claims, found := map[int]int{}, make([]owners, len(entries))
	for i, entry := range entries {
		found[i] = m.ownersOf(entry)
		c.noteOwners(m, entry, found[i])
		// What the teacher gave a student takes the place of what the student handed in.
		found[i].places = slices.DeleteFunc(slices.Clone(found[i].places), func(place int) bool { return c.people[place].work != nil })
		for _, place := range found[i].places {
			claims[place]++
		}
	}
	for i, entry := range entries {
		o, w := found[i], &work{Entry: entry}
		if twice := slices.IndexFunc(o.places, func(place int) bool { return claims[place] > 1 }); twice >= 0 {
			o.doubt = "it is one of several submissions by " + c.people[o.places[twice]].Name
		}
		switch {
		case o.doubt != "":
			c.people = append(c.people, &person{Student: roster.Student{ID: entry.Origins[0], Name: plain.Line(entry.Name, maxNameBytes)}, work: w, doubt: o.doubt})
		case len(o.places) == 0:
			continue
		default:
			for _, place := range o.places {
				c.people[place].work, c.people[place].inTeam = w, o.team
			}
		}
		c.works = append(c.works, w)
	}
}

// noteOwners records a team's folder at Moodle, and lists what may be an unknown team's
// work at Canvas, where a team's files have the team's name and one member's number.
func (c *Class) noteOwners(m *matcher, entry *download.Entry, o owners) {
	for _, place := range o.places {
		p := c.people[place]
		switch {
		case o.team && entry.MoodleFolder != "":
			p.teamEntry = entry
		case !o.team && p.work == nil && p.Team == "" && m.mayBeGroupWork(entry, place):
			c.attend("%s: the submission is named %q. If that is a group, only this member is marked: "+
				"give the group roster too, as a second --roster.", p.Name, entry.Name)
		}
	}
}

// name gives each person and each work a folder's name.
func (c *Class) name() {
	if c.kind == download.One || c.roster == nil { // then nobody is expected but those who handed in
		c.people = slices.DeleteFunc(c.people, func(p *person) bool { return p.work == nil })
	}
	people, works := slugs{}, slugs{}
	for _, p := range c.people {
		p.slug = people.of(p.Name)
		if p.work != nil && p.work.slug == "" && !p.inTeam {
			p.work.slug = works.of(p.Name)
		}
	}
	for _, w := range c.works {
		if w.slug == "" {
			w.slug = works.of(w.Name)
		}
	}
}

// attend notes something for the teacher.
func (c *Class) attend(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.attention = append(c.attention, plain.Line(fmt.Sprintf(format, args...), maxNoteBytes))
}
