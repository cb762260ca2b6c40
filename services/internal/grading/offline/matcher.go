package offline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// matcher says whose a submission is. It never guesses between two students.
type matcher struct {
	students []roster.Student
	index    *roster.Index
	kind     download.Kind
	// madeFrom has the index of each entry's student. It is nil if there is a roster.
	madeFrom map[*download.Entry]int
}

// owners are the students of a submission, as indexes into the class. If they are not
// known, doubt says why.
type owners struct {
	places []int
	team   bool
	doubt  string
}

func newMatcher(list *roster.Roster, entries []*download.Entry, kind download.Kind) *matcher {
	m := &matcher{kind: kind}
	if list != nil {
		m.students = list.Students
		m.index = list.Index()
		return m
	}
	m.makeStudents(entries)
	m.index = roster.NewIndex(m.students)
	return m
}

// makeStudents makes a student of each entry, for a class that has no roster.
func (m *matcher) makeStudents(entries []*download.Entry) {
	m.madeFrom = map[*download.Entry]int{}
	namesakes := map[string]int{}
	for _, entry := range entries {
		namesakes[roster.Fold(entry.Name)]++
	}
	for i, entry := range entries {
		name := plain.Line(entry.Name, maxNameBytes)
		if namesakes[roster.Fold(entry.Name)] > 1 {
			name += " (" + plain.Line(cmp.Or(entry.Number, entry.Origins[0]), maxNameBytes) + ")"
		}
		student := roster.Student{ID: cmp.Or(entry.Number, name), Name: name}
		if m.kind == download.Canvas {
			student.CanvasID = entry.Number
		}
		m.students = append(m.students, student)
		m.madeFrom[entry] = i
	}
}

// named returns the student or the team that a teacher means.
func (m *matcher) named(who string) ([]int, error) {
	found := m.index.Find(who)
	if len(found) > 1 {
		return found, errors.New(m.doubtAmong(found) + ": give the one that you mean as it is in brackets")
	}
	if found == nil {
		found = m.index.Team(who)
	}
	if found == nil {
		return nil, errors.New("no student or team is called that: see the id column of grades.csv, and the roster")
	}
	return found, nil
}

func (m *matcher) ownersOf(entry *download.Entry) owners {
	if place, made := m.madeFrom[entry]; made {
		return owners{places: []int{place}}
	}
	byName := m.index.Find(entry.Name)
	team := m.index.Team(entry.Name)
	numbered := m.numbered(entry)
	switch {
	// A team's name comes before the number. At Moodle a participant may have the same
	// number as a team, and at Canvas a team's entry has the number of one member.
	case team != nil && byName == nil:
		return owners{places: team, team: true}
	case numbered >= 0:
		return owners{places: []int{numbered}}
	case len(byName) == 1:
		return owners{places: byName}
	case len(byName) > 1:
		return owners{doubt: m.doubtAmong(byName)}
	}
	return owners{doubt: "nobody on the roster is called that"}
}

// mayBeGroupWork reports whether an entry that Canvas numbered as a student's is not named after them.
func (m *matcher) mayBeGroupWork(entry *download.Entry, place int) bool {
	return m.kind == download.Canvas && m.madeFrom == nil && !slices.Contains(m.index.Find(entry.Name), place)
}

// numbered returns the student who has an entry's number, or -1.
func (m *matcher) numbered(entry *download.Entry) int {
	return slices.IndexFunc(m.students, func(s roster.Student) bool {
		switch {
		case entry.Number == "":
			return false
		case m.kind == download.Canvas:
			return s.CanvasID == entry.Number
		}
		// Another assignment's worksheet has other numbers, so the names must agree, unless
		// marking is blind.
		if s.Participant != entry.Number {
			return false
		}
		called, listed := roster.Fold(entry.Name), roster.Fold(s.Name)
		blind := strings.HasPrefix(called, "participant") || strings.HasPrefix(listed, "participant")
		return blind || strings.Contains(called, listed) || roster.SameName(called, listed)
	})
}

func (m *matcher) doubtAmong(places []int) string {
	var names []string
	for _, place := range places {
		names = append(names, fmt.Sprintf("%s (%s)", m.students[place].Name, m.students[place].ID))
	}
	return "it could be " + strings.Join(names, " or ")
}
