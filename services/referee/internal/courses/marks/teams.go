package marks

import (
	"slices"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// TeamOf returns the key of the team that a student works in here, or nothing.
func (s *Sheet) TeamOf(m store.Member) string { return s.teams.Key(m.ID) }

// InTeam returns a student with the team that they work in here, in place of the roster's. Where the assignment is
// not for teams, it returns them unchanged.
func (s *Sheet) InTeam(m store.Member) store.Member {
	if s.Teams {
		m.Profile.Team = s.teams[m.ID]
	}
	return m
}

// Owners returns the students whose work a submission is, including any who have been dropped.
func (s *Sheet) Owners(sub store.Submission) (owners []store.Member) {
	for _, m := range s.Everyone {
		if m.ID == sub.Author || (sub.Team != "" && s.TeamOf(m) == sub.Team) {
			owners = append(owners, m)
		}
	}
	return owners
}

// Misfiled returns the submissions that belong to another team than their author does. Only a database from
// version 2 has any, as it let a roster import move students away from their work.
func (s *Sheet) Misfiled() (misfiled []store.Submission) {
	for _, sub := range s.Submissions {
		if s.Teams && sub.Author != 0 && sub.Team != s.teams.Key(sub.Author) {
			misfiled = append(misfiled, sub)
		}
	}
	return misfiled
}

// WithTeams returns a class's sheet as it would be with other teams. Each submission goes with its author.
func (s *Sheet) WithTeams(teams store.Teams) *Sheet {
	changed := *s
	changed.teams = teams
	changed.Everyone = slices.Clone(s.Everyone)
	changed.Submissions = slices.Clone(s.Submissions)
	for i, sub := range s.Submissions {
		if sub.Author != 0 {
			changed.Submissions[i].Team = teams.Key(sub.Author)
		} else {
			changed.Submissions[i].Team = s.heir(sub, teams)
		}
	}
	changed.index()
	return &changed
}

// heir returns the new team of a submission whose author has been erased. It stays where it is if one of its owners
// does. Otherwise it goes with the first of them who has a team.
func (s *Sheet) heir(sub store.Submission, teams store.Teams) (team string) {
	for _, owner := range s.Owners(sub) {
		if teams.Key(owner.ID) == sub.Team {
			return sub.Team
		}
		if team == "" {
			team = teams.Key(owner.ID)
		}
	}
	return team
}
