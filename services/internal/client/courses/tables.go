package courses

import (
	"fmt"

	"github.com/palestra-arena/palestra/internal/plain"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/texttable"
	"github.com/palestra-arena/palestra/services/internal/grading"
)

// AsSent is the audience for showing a report from a server, which has already left out
// what its reader may not see.
const AsSent = grading.Staff

const maxNoteBytes = 1000

// wordIf returns a word if a condition holds, and otherwise "".
func wordIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Courses returns a table of courses.
func Courses(courses []*coursev1.Course) string {
	return texttable.Render([]any{"course", "title", "zone", "state"}, courses, func(c *coursev1.Course) []any {
		return []any{c.GetName(), c.GetTitle(), c.GetZone(), wordIf(c.GetArchived(), "archived")}
	})
}

// Members returns a table of a course's members.
func Members(members []*coursev1.Member) string {
	header := []any{"id", "name", "role", "team", "token", "state"}
	return texttable.Render(header, members, func(m *coursev1.Member) []any {
		return []any{
			m.GetId(), m.GetName(), m.GetRole(), m.GetTeam(),
			wordIf(m.GetHasToken(), "yes"), wordIf(m.GetDropped(), "dropped"),
		}
	})
}

// Assignments returns a table of assignments.
func Assignments(assignments []*coursev1.Assignment) string {
	header := []any{"assignment", "title", "due", "closes", "marks"}
	return texttable.Render(header, assignments, func(a *coursev1.Assignment) []any {
		return []any{
			a.GetName(), a.GetTitle(), When(a.GetDueTime(), a.GetZone()), When(a.GetCloseTime(), a.GetZone()),
			wordIf(a.GetReleased(), "released"),
		}
	})
}

// Terms returns an assignment's terms, a line each.
func Terms(a *coursev1.Assignment) string {
	perDay := "no limit"
	if a.GetPerDay() > 0 {
		perDay = fmt.Sprint(a.GetPerDay())
	}
	zone := a.GetZone()
	return texttable.Render([]any{a.GetName(), a.GetTitle()}, [][]any{
		{"opens", When(a.GetOpenTime(), zone)},
		{"due", When(a.GetDueTime(), zone)},
		{"closes", When(a.GetCloseTime(), zone)},
		{"lateness costs", a.GetLatePolicy()},
		{"submissions a day", perDay},
		{"counts", "the " + a.GetCounts() + wordIf(a.GetTeams(), " of each team")},
	}, func(row []any) []any { return row })
}

// Receipt returns the proof of a submission.
func Receipt(s *coursev1.Submission) string {
	return fmt.Sprintf("Submission %d to %s was received on %s, %s.\nSHA-256 %s\n",
		s.GetId(), s.GetAssignment(), When(s.GetReceiveTime(), s.GetZone()), Timing(s), s.GetSha256())
}

// History returns a table of a student's submissions, and their mark if it has come.
func History(work *coursev1.ListSubmissionsResponse) string {
	header := []any{"submission", "received", "timing", "points", "state", "counts"}
	text := texttable.Render(header, work.GetSubmissions(), func(s *coursev1.Submission) []any {
		return []any{
			s.GetId(), When(s.GetReceiveTime(), s.GetZone()), Timing(s),
			Points(s.Score, s.GetMaxScore()), Stage(s), wordIf(s.GetCounts(), "yes"),
		}
	})
	if mark := work.GetMark(); mark != nil {
		text += "Mark: " + Points(mark.Score, mark.GetMaxScore()) + "\n"
		if note := mark.GetNote(); note != "" {
			text += plain.Line(note, maxNoteBytes) + "\n"
		}
		return text
	}
	return text + "Marks are not yet released: these are the points of the visible cases.\n"
}

// Marks returns a table of a class's marks.
func Marks(marks []*coursev1.Mark) string {
	header := []any{"student", "name", "mark", "status", "sent", "note"}
	return texttable.Render(header, marks, func(m *coursev1.Mark) []any {
		student := m.GetStudent()
		return []any{student.GetId(), student.GetName(), MarkText(m), m.GetStatus(), m.GetSubmissions(), m.GetNote()}
	})
}

// Change is a mark that a regrade would change.
type Change struct{ Before, After *coursev1.Mark }

// Changes returns the marks that differ.
func Changes(before, after []*coursev1.Mark) (changes []Change) {
	old := map[string]*coursev1.Mark{}
	for _, m := range before {
		old[m.GetStudent().GetId()] = m
	}
	for _, m := range after {
		was := old[m.GetStudent().GetId()]
		if was != nil && MarkText(was) != MarkText(m) {
			changes = append(changes, Change{Before: was, After: m})
		}
	}
	return changes
}

// Preview returns a table of changes.
func Preview(changes []Change) string {
	return texttable.Render([]any{"student", "name", "now", "after"}, changes, func(c Change) []any {
		student := c.After.GetStudent()
		return []any{student.GetId(), student.GetName(), MarkText(c.Before), MarkText(c.After)}
	})
}

// Jobs returns a table of the grading queue.
func Jobs(jobs []*coursev1.Job) string {
	header := []any{"submission", "assignment", "student", "stage", "state", "cause"}
	return texttable.Render(header, jobs, func(j *coursev1.Job) []any {
		return []any{j.GetSubmissionId(), j.GetAssignment(), j.GetStudent(), j.GetStage(), j.GetState(), j.GetCause()}
	})
}

// Actions returns a table of the audit log.
func Actions(actions []*coursev1.Action) string {
	return texttable.Render([]any{"time", "who", "action", "for", "detail"}, actions, func(a *coursev1.Action) []any {
		return []any{When(a.GetTime(), "UTC"), a.GetActor(), a.GetAction(), a.GetStudent(), a.GetDetail()}
	})
}

// Leaderboard returns a table of a leaderboard.
func Leaderboard(board *coursev1.GetLeaderboardResponse) string {
	header := []any{"rank", "pseudonym", "who", "visible points", "ladder"}
	return texttable.Render(header, board.GetPlaces(), func(p *coursev1.Place) []any {
		return []any{
			wordIf(p.GetRank() > 0, fmt.Sprint(p.GetRank())), p.GetPseudonym(),
			p.GetStudent() + wordIf(p.GetYours(), "you"),
			Points(new(p.GetVisibleScore()), board.GetMaxScore()), p.GetLadder(),
		}
	})
}
