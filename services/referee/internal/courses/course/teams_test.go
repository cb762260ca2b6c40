package course_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
)

// importTeams imports a roster that puts the students s1, s2 and so on in some teams. A team of "-" drops one.
func (s *school) importTeams(teams ...string) *coursev1.ImportRosterResponse {
	request := &coursev1.ImportRosterRequest{Course: "ai", File: teamsFile(teams...), DropMissing: true}
	return must(s.staff.ImportRoster(s.t.Context(), request))
}

func teamsFile(teams ...string) []byte {
	file := []byte("email,team\n")
	for i, team := range teams {
		if team != "-" {
			file = fmt.Appendf(file, "%s,%s\n", email(i), team)
		}
	}
	return file
}

func email(student int) string { return fmt.Sprintf("s%d@example.edu", student+1) }

func (s *school) release() {
	must(s.staff.ReleaseResults(s.t.Context(), &coursev1.ReleaseResultsRequest{Course: "ai", Assignment: "lab1"}))
}

func (s *school) export(partial bool) (string, error) {
	request := &coursev1.ExportGradebookRequest{Course: "ai", Assignment: "lab1", Format: "csv", Partial: partial}
	book, err := courses.Download(s.t.Context(), s.staff.ExportGradebook, request)
	return string(book), err
}

func (s *school) attention() string {
	return strings.Join(settled(s.t, s.staff).GetAttention(), "\n")
}

// readers returns which students can download a submission's files.
func (s *school) readers(id uint32) string {
	var readers []string
	for i, student := range s.students {
		if _, err := courses.Download(s.t.Context(), student.GetFiles, &coursev1.GetFilesRequest{Id: id}); err == nil {
			readers = append(readers, fmt.Sprint("s", i+1))
		}
	}
	return strings.Join(readers, " ")
}

func oneSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestAnAssignmentKeepsItsTeamsUntilTheyAreChangedForIt(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, labZip()))
	good := s.grade(0, player).GetId()
	s.grade(2, crasher)
	book := must(s.export(false))

	imported := s.importTeams("Blue", "Green", "Red")
	expect(t, "what the import says", fmt.Sprint(imported.GetAssignmentsKeepingTeams()), "[lab1]")
	contains(t, s.attention(), "3 students are in another team here")
	s.release()
	expect(t, "the marks", s.scores(), "30 30 0")
	expect(t, "the gradebook", must(s.export(false)), book)
	expect(t, "who reads the team's files", s.readers(good), "s1 s2")
	override := &coursev1.OverrideMarkRequest{
		Course: "ai", Assignment: "lab1", Student: "Red", Score: new(5.0), Reason: "Copied",
	}
	must(s.staff.OverrideMark(ctx, override))
	expect(t, "a team's name is the assignment's", s.scores(), "5 5 0")
	override.Score = nil
	must(s.staff.OverrideMark(ctx, override))

	change := &coursev1.ChangeTeamsRequest{Course: "ai", Assignment: "lab1"}
	preview := courses.TeamChanges(must(s.staff.ChangeTeams(ctx, change)))
	contains(t, oneSpace(preview), "One Red -> Blue 30 / 30", "Two Red -> Green 30 / 30 -> none - #1")
	expect(t, "after the preview", s.scores(), "30 30 0")
	change.Apply = true
	refused(t, failure(s.students[1].ChangeTeams(ctx, change)), codes.PermissionDenied, "")
	expect(t, "what is applied", courses.TeamChanges(must(s.staff.ChangeTeams(ctx, change))), preview)
	expect(t, "after the change", s.scores(), "30 none 0")
	expect(t, "who reads the files then", s.readers(good), "s1")

	change.File = teamsFile("-", "blue")
	must(s.staff.ChangeTeams(ctx, change))
	expect(t, "after one student is moved", s.scores(), "30 30 0")
	members := must(s.staff.ListMembers(ctx, &coursev1.ListMembersRequest{Course: "ai"})).GetMembers()
	expect(t, "their team in the roster", members[1].GetTeam(), "Green")

	change.File = []byte("email,team\nnobody@example.edu,Blue\n")
	refused(t, failure(s.staff.ChangeTeams(ctx, change)), codes.InvalidArgument, "is not a student of ai")
	change.File = []byte("email\ns1@example.edu\n")
	refused(t, failure(s.staff.ChangeTeams(ctx, change)), codes.InvalidArgument, "no column of teams")
}

func TestTeamsFollowTheRosterUntilTheFirstSubmission(t *testing.T) {
	s := open(t, ungraded)
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, labZip()))
	imported := s.importTeams("Red", "Blue", "Red")
	expect(t, "assignments that keep their teams", len(imported.GetAssignmentsKeepingTeams()), 0)
	expect(t, "who reads the files", s.readers(must(s.hand(0, player)).GetId()), "s1 s3")
}

func TestTurningTeamsOnSharesTheEarlierWork(t *testing.T) {
	s := open(t, graded)
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	id := s.grade(0, player).GetId()
	change := &coursev1.ChangeTeamsRequest{Course: "ai", Assignment: "lab1"}
	refused(t, failure(s.staff.ChangeTeams(t.Context(), change)), codes.FailedPrecondition, "--teams")
	expect(t, "alone", s.scores(), "30 none none")
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, nil))
	expect(t, "in teams", s.scores(), "30 30 none")

	s.importTeams("Red", "Blue", "Red")
	must(0, s.publish(&coursev1.Terms{Teams: new(false)}, nil))
	expect(t, "who reads the files with teams off", s.readers(id), "s1")
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, nil))
	expect(t, "and with teams on again", s.readers(id), "s1 s2")
}

func TestATeamKeepsTheWorkAndExtensionOfAMemberWhoLeaves(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{Teams: new(true), Due: fromNow(-time.Hour)}, labZip()))
	id := s.grade(0, player).GetId()
	must(s.staff.ExtendDeadline(ctx, &coursev1.ExtendDeadlineRequest{
		Course: "ai", Assignment: "lab1", Student: "s1", Due: *fromNow(time.Hour),
	}))
	s.importTeams("-", "Blue", "Red")
	expect(t, "after a drop", s.scores(), "30 none")
	must(s.admin.EraseStudent(ctx, &coursev1.EraseStudentRequest{Course: "ai", Student: email(0)}))
	expect(t, "after an erasure", s.scores(), "30 none")
	must(s.staff.ChangeTeams(ctx, &coursev1.ChangeTeamsRequest{Course: "ai", Assignment: "lab1", Apply: true}))
	expect(t, "after the team gets another name", s.scores(), "30 none")
	expect(t, "who reads the files", s.readers(id), "s2")
}

func TestTheClassTournamentFollowsWhatCountsAndNotTheRoster(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	const tournament = "tournament: {points: 6, maps: [meadow30], ranks: {1: 6, 2: 1}}\n"
	withNoLatePenalty := strings.Replace(lab, "late: {per_day: 10}\n", "", 1)
	must(0, s.publish(&coursev1.Terms{}, zipOf("assignment.yaml", withNoLatePenalty+tournament)))
	s.grade(0, mapper(20))
	s.grade(1, mapper(5))
	s.importTeams("-", "", "")
	must(0, s.publish(&coursev1.Terms{Due: fromNow(-time.Hour)}, nil))
	expect(t, "without the first student", s.scores(), "16 none")
	s.release()

	s.importTeams("", "", "")
	expect(t, "when they come back", s.scores(), "none 16 none")
	contains(t, s.attention(), "s1@example.edu came back")
	refused(t, failure(s.export(false)), codes.FailedPrecondition, "class tournament")
	s.regrade("lab1", nil)
	must(s.staff.FinishRegrade(ctx, &coursev1.FinishRegradeRequest{Course: "ai", Assignment: "lab1"}))
	expect(t, "after a regrade", s.scores(), "16 11 none")

	must(s.students[0].Hand(ctx, "ai", "lab1", "", zipOf("notes.txt", "to do")))
	expect(t, "when the winner is replaced by no agent", s.scores(), "none 11 none")
	s.restart()
	expect(t, "after a restart", s.scores(), "none 11 none")
	contains(t, s.attention(), "Submission 1 counts for nobody, but is in the released class tournament")
	s.regrade("lab1", nil)
	must(s.staff.FinishRegrade(ctx, &coursev1.FinishRegradeRequest{Course: "ai", Assignment: "lab1"}))
	expect(t, "after another regrade", s.scores(), "none 16 none")
	lacks(t, s.attention(), "counts for nobody")
}

func TestBeforeReleaseTheClassTournamentLosesAnEntrantThatCountsForNobody(t *testing.T) {
	s := open(t, graded)
	const tournament = "tournament: {points: 6, maps: [meadow30], ranks: {1: 6, 2: 1}}\n"
	withNoLatePenalty := strings.Replace(lab, "late: {per_day: 10}\n", "", 1)
	must(
		0,
		s.publish(&coursev1.Terms{Due: fromNow(-time.Hour)}, zipOf("assignment.yaml", withNoLatePenalty+tournament)),
	)
	s.grade(0, mapper(20))
	s.grade(1, mapper(5))
	expect(t, "with both", s.scores(), "16 11 none")
	must(s.students[0].Hand(t.Context(), "ai", "lab1", "", zipOf("notes.txt", "to do")))
	expect(t, "when the winner is replaced by no agent", s.scores(), "none 16 none")
}
