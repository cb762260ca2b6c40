package course

import (
	"context"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *service) ChangeTeams(
	ctx context.Context, request *coursev1.ChangeTeamsRequest,
) (*coursev1.ChangeTeamsResponse, error) {
	to := reading
	if request.GetApply() {
		to = changing
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	v, err := s.enterAssignment(ctx, request, to)
	if err != nil {
		return nil, err
	}
	if !v.assignment.Teams {
		return nil, status.Errorf(codes.FailedPrecondition,
			"%[2]s is not for teams: `palestra course publish %[1]s %[2]s --teams` makes it so",
			v.course.Name, v.assignment.Name)
	}
	before, err := v.loadClass(ctx)
	if err != nil {
		return nil, err
	}
	var teams store.Teams
	if len(request.GetFile()) > 0 {
		teams, err = v.teamsInFile(before.Everyone, request.GetFile(), request.GetColumns())
	} else {
		teams, err = v.teamsInRoster(ctx, before)
	}
	if err != nil {
		return nil, err
	}

	after := before.WithTeams(teams)
	response := &coursev1.ChangeTeamsResponse{ReplaysTournament: after.TournamentEntrants(s.Now()) != nil}
	if response.Changes, err = teamChanges(ctx, before, after); err != nil {
		return nil, err
	}
	if !request.GetApply() {
		return response, nil
	}

	authorless := map[uint32]string{}
	for _, sub := range after.Submissions {
		if sub.Author == 0 {
			authorless[sub.ID] = sub.Team
		}
	}
	defer s.Queue.Wake(v.course.ID)
	affected := english.Plural(len(response.GetChanges()), "student", "students")
	by := v.action("change teams", "%s: %s affected", v.assignment.Name, affected)
	return response, s.Store.ChangeTeams(ctx, by, v.assignment.ID, teams, authorless)
}

// teamsInRoster returns the teams of the course's roster. Dropped students keep the teams that they have in the
// assignment, since an import does not update them.
func (v *visit) teamsInRoster(ctx context.Context, class *marks.Class) (store.Teams, error) {
	students, err := v.members(ctx, access.Student)
	teams := store.Teams{}
	for _, m := range students {
		if m.Dropped {
			m = class.InTeam(m)
		}
		teams[m.ID] = m.Profile.Team
	}
	return teams, err
}

// teamsInFile returns the teams that a roster file gives. Students who are not in it keep the teams that they have.
func (v *visit) teamsInFile(students []store.Member, file []byte, columns map[string]string) (store.Teams, error) {
	list, err := parseRoster(file, columns)
	if err != nil {
		return nil, err
	}
	if _, hasTeams := list.Column(roster.Team); !hasTeams {
		return nil, invalid("the file has no column of teams: call one \"team\", or name it with --column team=HEADER")
	}
	changed, _, err := v.merge(students, list, false)
	if err != nil {
		return nil, err
	}
	teams := store.Teams{}
	for _, m := range slices.Concat(students, changed) {
		if m.ID == 0 {
			return nil, invalid("%.100q is not a student of %s: correct the file, or import the roster first",
				m.Profile.ID, v.course.Name)
		}
		teams[m.ID] = m.Profile.Team
	}
	return teams, nil
}

// teamChanges compares two versions of one class, student by student.
func teamChanges(ctx context.Context, before, after *marks.Class) (changes []*coursev1.TeamChange, err error) {
	for _, m := range before.Students {
		change := &coursev1.TeamChange{
			GainedSubmissionIds: idsOnlyIn(after.Work(m), before.Work(m)),
			LostSubmissionIds:   idsOnlyIn(before.Work(m), after.Work(m)),
		}
		if change.Before, err = staffMark(ctx, before, m); err != nil {
			return nil, err
		}
		if change.After, err = staffMark(ctx, after, m); err != nil {
			return nil, err
		}
		moved := len(change.GetGainedSubmissionIds()) + len(change.GetLostSubmissionIds())
		if moved > 0 || !proto.Equal(change.GetBefore(), change.GetAfter()) {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

func staffMark(ctx context.Context, class *marks.Class, m store.Member) (*coursev1.Mark, error) {
	mark, err := class.Mark(ctx, m)
	return showMark(class.InTeam(m), mark), err
}

// idsOnlyIn returns the ids of the submissions that one list has and the other lacks.
func idsOnlyIn(one, other []store.Submission) (ids []uint32) {
	for _, sub := range one {
		if !slices.ContainsFunc(other, func(o store.Submission) bool { return o.ID == sub.ID }) {
			ids = append(ids, sub.ID)
		}
	}
	return ids
}

// teamAttention tells the staff where an assignment's teams may not be the ones that they mean. After release, it
// is normal for the roster to have moved on.
func (v *visit) teamAttention(ctx context.Context, class *marks.Class) (attention []string, err error) {
	command := fmt.Sprintf("`palestra course teams %s %s`", v.course.Name, class.Name)
	if misfiled := class.Misfiled(); misfiled != nil {
		attention = append(
			attention,
			fmt.Sprintf("%s not with the team of the student who sent it, such as #%d: see %s",
				english.Plural(len(misfiled), "submission is", "submissions are"), misfiled[0].ID, command),
		)
	}
	if !class.Teams || class.Released {
		return attention, nil
	}
	students, err := v.members(ctx, access.Student)
	moved := slices.DeleteFunc(students, func(m store.Member) bool { return m.Dropped || m.Team() == class.TeamOf(m) })
	if len(moved) > 0 {
		attention = append(attention, fmt.Sprintf("%s in another team here than in the roster, such as %s: see %s",
			english.Plural(len(moved), "student is", "students are"), moved[0].Profile.ID, command))
	}
	return attention, err
}

// changesATeam reports whether saving some members would put any student in another team.
func changesATeam(members, changed []store.Member) bool {
	teams := map[uint32]string{}
	for _, m := range members {
		teams[m.ID] = m.Team()
	}
	return slices.ContainsFunc(changed, func(m store.Member) bool { return m.Team() != teams[m.ID] })
}
