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
	// These say how late the work was: by an override for the student, by one for the
	// team, and by the LMS. The first that is set wins.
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
	entries := slices.Clone(work.Entries)
	strays := slices.Clone(work.Strays)
	for _, name := range corrections.Ignore {
		before := len(entries) + len(strays)
		entries = slices.DeleteFunc(entries, func(e *download.Entry) bool { return isCalled(e, name) })
		strays = slices.DeleteFunc(strays, func(stray string) bool { return stray == name })
		if len(entries)+len(strays) == before {
			c.tellTeacher("The overrides ignore %q, which is not in the download.", name)
		}
	}
	for _, stray := range strays {
		c.tellTeacher("%q is in the download, and was not taken for a submission.", stray)
	}

	m := newMatcher(list, entries, work.Kind)
	for i, student := range m.students {
		p := &person{Student: student}
		if list != nil {
			p.moodle = list.Submission(i)
		}
		c.people = append(c.people, p)
	}
	given, err := c.applyOverrides(m, entries, corrections)
	if err != nil {
		return nil, err
	}
	c.match(m, slices.DeleteFunc(entries, func(e *download.Entry) bool { return given[e] }))
	if err := c.setMains(m, corrections); err != nil {
		return nil, err
	}
	c.nameFolders()
	c.checkRoster()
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

// named returns the people whom an override means, once applyOverrides has accepted it.
func (c *Class) named(m *matcher, who string) (people []*person) {
	places, _ := m.named(who)
	for i, p := range c.people {
		// With no roster, applyOverrides adds a person for a name that is not in the download.
		wasAdded := places == nil && p.ID == who
		if wasAdded || slices.Contains(places, i) {
			people = append(people, p)
		}
	}
	return people
}

// checkRoster lists what the roster's files lack for an upload.
func (c *Class) checkRoster() {
	if c.roster == nil {
		return
	}
	if c.roster.IsGroupRoster() {
		c.tellTeacher("A group roster does not say what Canvas's assignment is worth, " +
			"so the marks are not scaled to it. Give the gradebook's export too, as a second --roster.")
	}
	for i, student := range c.roster.Students {
		if c.roster.Kind == roster.Worksheet && c.roster.Row(i) == nil {
			c.tellTeacher("%s: the worksheet has no row for this student, so no mark can be uploaded.", student.Name)
		}
	}
}

func isCalled(e *download.Entry, name string) bool {
	return slices.ContainsFunc(append([]string{e.Name}, e.Origins...), func(called string) bool {
		return roster.Fold(called) == roster.Fold(strings.TrimSuffix(name, "/"))
	})
}

// applyOverrides gives each override to its students. It returns the entries that the
// overrides give to someone.
func (c *Class) applyOverrides(
	m *matcher, entries []*download.Entry, corrections overrides.File,
) (map[*download.Entry]bool, error) {
	given := map[*download.Entry]bool{}
	for _, o := range corrections.Students {
		people, err := c.findOrAdd(m, o)
		if err != nil {
			return nil, corrections.Errorf(o, "%w", err)
		}
		entry, err := entryFor(o, entries)
		if err != nil {
			return nil, corrections.Errorf(o, "%w", err)
		}
		isTeam := len(people) > 1
		for _, p := range people {
			p.adjustments = append(p.adjustments, o.Adjustments...)
			if isTeam {
				p.teamLate = cmp.Or(o.Late, p.teamLate)
			} else {
				p.ownLate = cmp.Or(o.Late, p.ownLate)
			}
		}
		if entry == nil {
			continue
		}

		given[entry] = true
		w := &work{Entry: entry}
		c.works = append(c.works, w)
		for _, p := range people {
			if p.work != nil {
				return nil, corrections.Errorf(o, "%s is given files twice", p.Name)
			}
			p.work = w
			p.inTeam = isTeam
			if entry.MoodleFolder != "" && (isTeam || m.index.Team(o.Who) != nil) {
				p.teamEntry = entry
			}
		}
	}
	return given, nil
}

// findOrAdd returns the people whom an override means. With no roster, an override that
// gives files may add someone who is not in the download.
func (c *Class) findOrAdd(m *matcher, o overrides.Override) (people []*person, err error) {
	places, err := m.named(o.Who)
	if places == nil && c.roster == nil && o.Files != "" {
		added := &person{Student: roster.Student{ID: o.Who, Name: plain.Line(o.Who, maxNameBytes)}}
		c.people = append(c.people, added)
		return []*person{added}, nil
	}
	for _, place := range places {
		people = append(people, c.people[place])
	}
	return people, err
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
	called := slices.DeleteFunc(
		slices.Clone(entries),
		func(e *download.Entry) bool { return !isCalled(e, o.Submission) },
	)
	for _, entry := range called {
		if slices.Contains(entry.Origins, o.Submission) {
			return entry, nil
		}
	}
	if len(called) != 1 {
		const format = "%d submissions in the download are called %.200q: give the whole name of the file or folder"
		return nil, fmt.Errorf(format, len(called), o.Submission)
	}
	return called[0], nil
}

// match gives each entry to its students, or else a row of its own.
func (c *Class) match(m *matcher, entries []*download.Entry) {
	claims := map[int]int{} // how many entries each student has
	found := make([]owners, len(entries))
	hasWork := func(place int) bool { return c.people[place].work != nil }
	for i, entry := range entries {
		found[i] = m.ownersOf(entry)
		c.noteOwners(m, entry, found[i])
		// What the teacher gave a student takes the place of what the student handed in.
		found[i].places = slices.DeleteFunc(slices.Clone(found[i].places), hasWork)
		for _, place := range found[i].places {
			claims[place]++
		}
	}
	for i, entry := range entries {
		o := found[i]
		w := &work{Entry: entry}
		if twice := slices.IndexFunc(o.places, func(place int) bool { return claims[place] > 1 }); twice >= 0 {
			o.doubt = "it is one of several submissions by " + c.people[o.places[twice]].Name
		}
		switch {
		case o.doubt != "":
			unknown := roster.Student{ID: entry.Origins[0], Name: plain.Line(entry.Name, maxNameBytes)}
			c.people = append(c.people, &person{Student: unknown, work: w, doubt: o.doubt})
		case len(o.places) == 0:
			continue
		default:
			for _, place := range o.places {
				c.people[place].work = w
				c.people[place].inTeam = o.team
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
			c.tellTeacher("%s: the submission is named %q. If that is a group, only this member is marked: "+
				"give the group roster too, as a second --roster.", p.Name, entry.Name)
		}
	}
}

// nameFolders gives each person and each work the name of a folder.
func (c *Class) nameFolders() {
	if c.kind == download.One || c.roster == nil { // only those who handed something in are expected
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

// tellTeacher adds a line to the list of what the teacher must deal with.
func (c *Class) tellTeacher(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.attention = append(c.attention, plain.Line(fmt.Sprintf(format, args...), maxNoteBytes))
}
