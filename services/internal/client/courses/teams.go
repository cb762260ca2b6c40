package courses

import (
	"cmp"
	"fmt"
	"strings"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/texttable"
)

// TeamChanges returns a table of what a change of teams does to each student.
func TeamChanges(response *coursev1.ChangeTeamsResponse) string {
	changes := response.GetChanges()
	if len(changes) == 0 {
		return "These teams change nothing.\n"
	}
	header := []any{"student", "name", "team", "mark", "gains", "loses"}
	text := texttable.Render(header, changes, func(c *coursev1.TeamChange) []any {
		before, after := c.GetBefore(), c.GetAfter()
		return []any{
			after.GetStudent().GetId(), after.GetStudent().GetName(),
			fromTo(teamName(before), teamName(after)), fromTo(MarkText(before), MarkText(after)),
			submissionList(c.GetGainedSubmissionIds()), submissionList(c.GetLostSubmissionIds()),
		}
	})
	if response.GetReplaysTournament() {
		text += "With these teams the class tournament is played again, which may change anyone's mark.\n"
	}
	return text
}

func teamName(m *coursev1.Mark) string { return cmp.Or(m.GetStudent().GetTeam(), "none") }

func fromTo(before, after string) string {
	if before == after {
		return after
	}
	return before + " -> " + after
}

func submissionList(ids []uint32) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = fmt.Sprint("#", id)
	}
	return strings.Join(names, " ")
}
