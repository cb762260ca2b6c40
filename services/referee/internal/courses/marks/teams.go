package marks

import (
	"slices"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// TeamOf returns the key of the team that a student works in here, or nothing.
func (c *Class) TeamOf(m store.Member) string { return c.teams.Key(m.ID) }

// InTeam returns a student with the team that they work in here, in place of the roster's. Where the assignment is
// not for teams, it returns them unchanged.
func (c *Class) InTeam(m store.Member) store.Member {
	if c.Teams {
		m.Profile.Team = c.teams[m.ID]
	}
	return m
}

// Owners returns the students whose work a submission is, including any who have been dropped.
func (c *Class) Owners(sub store.Submission) (owners []store.Member) {
	for _, m := range c.Everyone {
		if m.ID == sub.Author || (sub.Team != "" && c.TeamOf(m) == sub.Team) {
			owners = append(owners, m)
		}
	}
	return owners
}

// Misfiled returns the submissions that belong to another team than their author does. Only a database from
// version 2 has any, as it let a roster import move students away from their work.
func (c *Class) Misfiled() (misfiled []store.Submission) {
	for _, sub := range c.Submissions {
		if c.Teams && sub.Author != 0 && sub.Team != c.teams.Key(sub.Author) {
			misfiled = append(misfiled, sub)
		}
	}
	return misfiled
}

// WithTeams returns the class as it would be with other teams. Each submission goes with its author.
func (c *Class) WithTeams(teams store.Teams) *Class {
	changed := *c
	changed.teams = teams
	changed.Everyone = slices.Clone(c.Everyone)
	changed.Submissions = slices.Clone(c.Submissions)
	for i, sub := range c.Submissions {
		if sub.Author != 0 {
			changed.Submissions[i].Team = teams.Key(sub.Author)
		} else {
			changed.Submissions[i].Team = c.teamForAuthorless(sub, teams)
		}
	}
	changed.index()
	return &changed
}

// teamForAuthorless returns the new team of a submission whose author has been erased. It stays where it is if one of its owners
// does. Otherwise it goes with the first of them who has a team.
func (c *Class) teamForAuthorless(sub store.Submission, teams store.Teams) (team string) {
	for _, owner := range c.Owners(sub) {
		if teams.Key(owner.ID) == sub.Team {
			return sub.Team
		}
		if team == "" {
			team = teams.Key(owner.ID)
		}
	}
	return team
}
