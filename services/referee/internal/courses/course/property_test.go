package course_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
)

const (
	termSeeds    = 2
	termSteps    = 60
	termStudents = 5
	// Every assignment was due this long ago, so that work is two days late without an extension.
	overdue = 36 * time.Hour
	// This is the server's limit for one minute.
	maxUploads = 10
)

// mapper returns an agent whose points grow with the number of cells that it maps.
func mapper(cells int) string {
	return strings.Replace(player, `"P" * 20`, fmt.Sprint(`"P" * `, cells), 1)
}

func labWorth(points int) string {
	scale := fmt.Sprintf("points: %d, linear: {full: 3}", points)
	return strings.Replace(lab, "points: 10, thresholds: {0.01: 10}", scale, 1)
}

// marksOf returns an assignment's marks, or its regrade's, once nothing is pending.
func (s *school) marksOf(assignment string, regrade bool) (marks *coursev1.GetMarksResponse) {
	until(func() bool {
		request := &coursev1.GetMarksRequest{Course: "ai", Assignment: assignment, Regrade: regrade}
		marks = must(s.staff.GetMarks(s.t.Context(), request))
		return marks.GetPending() == 0
	})
	return marks
}

// regrade starts a regrade, and waits until it can be applied.
func (s *school) regrade(assignment string, zip []byte) {
	must(0, s.staff.Regrade(s.t.Context(), &coursev1.StartRegradeRequest{Course: "ai", Assignment: assignment}, zip))
	s.marksOf(assignment, true)
}

// term runs random acts on a server, and keeps a model of what they should come to.
type term struct {
	*school
	random  *rand.Rand
	teams   []string // the roster's, by student
	dropped map[int]bool
	uploads map[int]int
	labs    []*modelLab
}

// modelLab is an assignment as the documentation describes it.
type modelLab struct {
	name, counts string
	points       int
	forTeams     bool
	fixedTeams   []string // nil while it follows the roster
	sent         []modelSubmission
	lateness     map[int]time.Duration // of the students with an extension
	overrides    map[int]float64

	// seen has the last mark that the server gave each student, by id.
	seen map[string]string
}

type modelSubmission struct {
	id      uint32
	author  int
	program string
}

// Any order of acts changes a released mark only by an act that names its assignment. Each student has the
// submissions that the model gives them, and the mark that `palestra grade` gives those.
func TestRandomTerms(t *testing.T) {
	t.Parallel()
	// A term is too slow for rapid's hundred cases, but it takes its first seed from the same variable.
	first := must(strconv.ParseUint(cmp.Or(os.Getenv("RAPID_SEED"), "1"), 10, 64))
	for seed := first; seed < first+termSeeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			offline := newCampus(t)
			m := newTerm(t, seed)
			for step := range termSteps {
				l := m.labs[m.random.IntN(len(m.labs))]
				act, named := m.act(l)
				t.Logf("step %d: %s", step, act)
				for _, other := range m.labs {
					m.checkMarks(other, named && other == l)
					m.checkWork(other)
				}
				if t.Failed() {
					return
				}
			}
			for _, l := range m.labs {
				m.compareWithOffline(offline, l)
			}
		})
	}
}

func newTerm(t *testing.T, seed uint64) *term {
	m := &term{
		school: open(t, graded), random: rand.New(rand.NewPCG(seed, 0)),
		teams: []string{"Red", "Red", "", "Blue", "Blue"}, dropped: map[int]bool{}, uploads: map[int]int{},
	}
	m.importTeams(m.teams...)
	issued := must(m.staff.IssueTokens(t.Context(), &coursev1.IssueTokensRequest{Course: "ai"}))
	for _, credential := range issued.GetCredentials() {
		m.tokens = append(m.tokens, credential.GetSecret())
	}
	m.connect()
	m.labs = []*modelLab{{name: "lab1", counts: "last", forTeams: true}, {name: "lab2", counts: "best"}}
	for _, l := range m.labs {
		l.points, l.lateness, l.overrides, l.seen = 10, map[int]time.Duration{}, map[int]float64{}, map[string]string{}
		terms := &coursev1.Terms{
			Opens: fromNow(-2 * overdue), Due: fromNow(-overdue), Counts: &l.counts, Teams: &l.forTeams,
		}
		request := &coursev1.PublishAssignmentRequest{Course: "ai", Assignment: l.name, Terms: terms}
		must(m.staff.Publish(t.Context(), request, zipOf("assignment.yaml", labWorth(l.points))))
		must(m.staff.ReleaseResults(t.Context(), &coursev1.ReleaseResultsRequest{Course: "ai", Assignment: l.name}))
	}
	return m
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// act does one random thing. It returns that in words, and whether it may change the assignment's marks.
func (m *term) act(l *modelLab) (act string, named bool) {
	student := m.random.IntN(termStudents)
	switch n := m.random.IntN(20); {
	case n < 6:
		return m.submit(l, student), true
	case n < 11:
		return m.importRoster(), false
	case n < 14:
		return m.extend(l, student), true
	case n < 15:
		return m.override(l, student), true
	case n < 16:
		return m.regradeLab(l)
	case n < 17:
		return m.toggleTeams(l), true
	case n < 19:
		return m.changeTeams(l)
	}
	m.restart()
	return "restart", false
}

func (m *term) submit(l *modelLab, student int) string {
	if m.dropped[student] || m.uploads[student] == maxUploads {
		return "nothing"
	}
	m.uploads[student]++
	program := pick(m.random, crasher, mapper(5), mapper(20))
	receipt := must(m.students[student].Hand(m.t.Context(), "ai", l.name, "", zipOf("agent.py", program)))
	l.sent = append(l.sent, modelSubmission{receipt.GetId(), student, program})
	m.fixTeams(l)
	act := fmt.Sprintf("%s sends #%d to %s", email(student), receipt.GetId(), l.name)
	if m.random.IntN(8) == 0 {
		m.restart()
		return act + ", and the server restarts at once"
	}
	return act
}

func (m *term) fixTeams(l *modelLab) {
	if l.forTeams && l.sent != nil && l.fixedTeams == nil {
		l.fixedTeams = slices.Clone(m.teams)
	}
}

func (m *term) importRoster() string {
	rows := make([]string, termStudents)
	for student := range rows {
		// The first student always stays, since a roster cannot be empty.
		m.dropped[student] = student > 0 && m.random.IntN(6) == 0
		if m.dropped[student] {
			rows[student] = "-"
			continue
		}
		m.teams[student] = pick(m.random, "Red", "Blue", "")
		rows[student] = m.teams[student]
	}
	m.importTeams(rows...)
	return fmt.Sprintf("import %q", rows)
}

func (m *term) extend(l *modelLab, student int) string {
	late := pick(m.random, 0, 12*time.Hour, overdue)
	request := &coursev1.ExtendDeadlineRequest{Course: "ai", Assignment: l.name, Student: email(student)}
	switch late {
	case 0:
		request.Due = *fromNow(time.Hour)
	case overdue: // with no time, the extension is taken away
	default:
		request.Due = *fromNow(-late)
	}
	must(m.staff.ExtendDeadline(m.t.Context(), request))
	l.lateness[student] = late
	return fmt.Sprintf("%s is late by %v in %s", email(student), late, l.name)
}

func (m *term) override(l *modelLab, student int) string {
	request := &coursev1.OverrideMarkRequest{
		Course: "ai", Assignment: l.name, Student: email(student), Reason: "Defence",
	}
	if _, has := l.overrides[student]; has {
		delete(l.overrides, student)
	} else {
		l.overrides[student], request.Score = 7.5, new(7.5)
	}
	must(m.staff.OverrideMark(m.t.Context(), request))
	return fmt.Sprintf("the overrides of %s become %v", l.name, l.overrides)
}

func (m *term) regradeLab(l *modelLab) (act string, applied bool) {
	applied = m.random.IntN(3) > 0
	m.regrade(l.name, zipOf("assignment.yaml", labWorth(l.points+5)))
	request := &coursev1.FinishRegradeRequest{Course: "ai", Assignment: l.name, Discard: !applied}
	must(m.staff.FinishRegrade(m.t.Context(), request))
	if applied {
		l.points += 5
	}
	return fmt.Sprintf("regrade %s, applied %t", l.name, applied), applied
}

func (m *term) toggleTeams(l *modelLab) string {
	l.forTeams = !l.forTeams
	request := &coursev1.PublishAssignmentRequest{
		Course: "ai", Assignment: l.name, Terms: &coursev1.Terms{Teams: &l.forTeams},
	}
	must(m.staff.Publish(m.t.Context(), request, nil))
	m.fixTeams(l)
	return fmt.Sprintf("%s is for teams: %t", l.name, l.forTeams)
}

// changeTeams previews the roster's teams. If it also applies them, the marks must be those of the preview.
func (m *term) changeTeams(l *modelLab) (act string, applied bool) {
	if !l.forTeams {
		return "nothing", false
	}
	request := &coursev1.ChangeTeamsRequest{Course: "ai", Assignment: l.name}
	preview := must(m.staff.ChangeTeams(m.t.Context(), request))
	if m.random.IntN(3) == 0 {
		return "preview the teams of " + l.name, false
	}
	request.Apply = true
	must(m.staff.ChangeTeams(m.t.Context(), request))
	teams := slices.Clone(m.teams)
	for student, team := range l.fixedTeams {
		if m.dropped[student] {
			teams[student] = team
		}
	}
	l.fixedTeams = teams
	for _, change := range preview.GetChanges() {
		l.seen[change.GetAfter().GetStudent().GetId()] = courses.MarkText(change.GetAfter())
	}
	m.checkMarks(l, false)
	return "change the teams of " + l.name, true
}

func (m *term) checkMarks(l *modelLab, mayChange bool) {
	now := map[string]string{}
	for _, mark := range m.marksOf(l.name, false).GetMarks() {
		now[mark.GetStudent().GetId()] = courses.MarkText(mark)
	}
	if mayChange {
		clear(l.seen) // a dropped student's mark may have changed too
	}
	for id, mark := range now {
		if before, known := l.seen[id]; known {
			expect(m.t, "the released mark of "+id+" in "+l.name, mark, before)
		}
	}
	maps.Copy(l.seen, now)
}

// together reports whether two students share their work.
func (m *term) together(l *modelLab, a, b int) bool {
	teams := m.teams
	if l.fixedTeams != nil {
		teams = l.fixedTeams
	}
	return a == b || l.forTeams && teams[a] != "" && teams[a] == teams[b]
}

func (m *term) work(l *modelLab, student int) []modelSubmission {
	return slices.DeleteFunc(slices.Clone(l.sent), func(s modelSubmission) bool {
		return !m.together(l, student, s.author)
	})
}

func (m *term) checkWork(l *modelLab) {
	for student, client := range m.students {
		if m.dropped[student] {
			continue
		}
		var got, want []uint32
		request := &coursev1.ListSubmissionsRequest{Course: "ai", Assignment: l.name}
		listed := must(client.ListSubmissions(m.t.Context(), request))
		for _, s := range slices.Backward(listed.GetSubmissions()) {
			got = append(got, s.GetId())
		}
		for _, s := range m.work(l, student) {
			want = append(want, s.id)
		}
		expect(m.t, "the submissions of "+email(student)+" in "+l.name, fmt.Sprint(got), fmt.Sprint(want))
		expect(m.t, "the mark that they see", courses.MarkText(listed.GetMark()), l.seen[email(student)])
	}
}

// correction returns a student's override or lateness, as the keys of an overrides file.
func (m *term) correction(l *modelLab, student int) string {
	if score, has := l.overrides[student]; has {
		return fmt.Sprint("score: ", score)
	}
	late := overdue
	for other, extended := range l.lateness {
		if m.together(l, student, other) {
			late = min(late, extended)
		}
	}
	return fmt.Sprintf("late: %gh", late.Hours())
}

// compareWithOffline grades each of a student's submissions as an entry of a class, and takes the last or the best.
func (m *term) compareWithOffline(c *campus, l *modelLab) {
	entry := func(student int, s modelSubmission) string { return fmt.Sprintf("s%d-sent-%d", student+1, s.id) }
	overrides := []byte("students:\n")
	for student := range termStudents {
		for _, s := range m.work(l, student) {
			c.write(l.name+"-class/"+entry(student, s)+"/agent.py", s.program)
			overrides = fmt.Appendf(overrides, "- {student: %s, %s}\n", entry(student, s), m.correction(l, student))
		}
	}
	c.write(l.name+"/assignment.yaml", labWorth(l.points))
	c.write("overrides.yaml", string(overrides))
	var rows []struct {
		Student string
		Score   *float64
	}
	graded := c.run("teacher", "grade", l.name, l.name+"-class", "--as", "class",
		"--overrides", "overrides.yaml", "--out", "marks", "--json")
	must(0, json.Unmarshal([]byte(graded), &rows))
	scores := map[string]float64{}
	for _, row := range rows {
		scores[row.Student] = *row.Score
	}

	for student := range termStudents {
		var want *float64
		if score, has := l.overrides[student]; has {
			want = &score // which holds with no submission too
		}
		for i, s := range m.work(l, student) {
			if score := scores[entry(student, s)]; i == 0 || l.counts == "last" || score > *want {
				want = &score
			}
		}
		if !m.dropped[student] {
			offline := courses.Points(want, float64(l.points))
			m.t.Logf("offline, %s gets %s in %s", email(student), offline, l.name)
			expect(m.t, "the hosted mark of "+email(student)+" in "+l.name, l.seen[email(student)], offline)
		}
	}
}
