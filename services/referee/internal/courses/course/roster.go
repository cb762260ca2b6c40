package course

import (
	"cmp"
	"context"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const maxStudents = 5000

func parseRoster(file []byte, columns map[string]string) (*roster.Roster, error) {
	headers := map[roster.Field]string{}
	for field, header := range columns {
		headers[roster.Field(field)] = header
	}
	list, err := roster.Parse("the roster", file, headers)
	if err != nil {
		return nil, invalid("%v", err)
	}
	return list, nil
}

func (s *service) ImportRoster(
	ctx context.Context,
	request *coursev1.ImportRosterRequest,
) (*coursev1.ImportRosterResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), changing)
	if err != nil {
		return nil, err
	}
	list, err := parseRoster(request.GetFile(), request.GetColumns())
	if err != nil {
		return nil, err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	members, err := s.Store.Members(ctx, v.course.ID)
	if err != nil {
		return nil, err
	}
	changed, response, err := v.merge(members, list, request.GetDropMissing())
	if err != nil {
		return nil, err
	}
	if len(members)+int(response.GetAdded()) > maxStudents {
		return nil, invalid("a course may have %d members", maxStudents)
	}
	if changesATeam(members, changed) {
		if response.AssignmentsKeepingTeams, err = s.Store.AssignmentsWithFixedTeams(ctx, v.course.ID); err != nil {
			return nil, err
		}
	}
	response.InSeveralGroups = uint32(list.InSeveralGroups())
	if request.GetPreview() {
		response.Changes = showChanges(members, changed)
		return response, nil
	}
	defer s.Queue.Wake(v.course.ID)
	by := v.action(
		"import roster",
		"%d added, %d changed or dropped",
		response.GetAdded(),
		len(changed)-int(response.GetAdded()),
	)
	return response, s.Store.SaveMembers(ctx, by, changed)
}

// merge returns the members that a roster adds or changes. A student keeps their id, and
// whatever the roster has no column for.
func (v *visit) merge(
	members []store.Member, list *roster.Roster, dropMissing bool,
) (changed []store.Member, counts *coursev1.ImportRosterResponse, err error) {
	known := indexMembers(members)
	counts = &coursev1.ImportRosterResponse{}
	_, hasTeams := list.Column(roster.Team)
	listedAs := map[int]string{} // a member's id in the roster, by their index in members
	for _, row := range list.Students {
		i, isKnown := known.find(row)
		if !isKnown {
			changed = append(changed, v.newMember(access.Student, row))
			counts.Added++
			continue
		}
		m := members[i]
		if m.Role != string(access.Student) {
			return nil, nil, invalid("%s is one of the staff: take them out of the roster", row.ID)
		}
		if other, twice := listedAs[i]; twice {
			return nil, nil, invalid("%s and %s are both %s: remove one from the roster", other, row.ID, m.Profile.ID)
		}
		listedAs[i] = row.ID
		m.Profile = updated(m.Profile, row, hasTeams)
		m.Dropped = false
		if m != members[i] {
			changed = append(changed, m)
			counts.Updated++
		}
	}
	for i, m := range members {
		_, isListed := listedAs[i]
		if isListed || m.Dropped || m.Role != string(access.Student) {
			continue
		}
		counts.Missing++
		if dropMissing {
			m.Dropped = true
			changed = append(changed, m)
		}
	}
	return changed, counts, nil
}

// identifier is one way in which two rosters may name the same student.
type identifier struct{ kind, value string }

// identifiers returns those that a student has, in the order in which they are tried.
func identifiers(s roster.Student) (present []identifier) {
	all := []identifier{
		{"id", s.ID}, {"email", s.Email}, {"login", s.Login}, {"number", s.Number}, {"canvas", s.CanvasID},
	}
	for _, id := range all {
		if id.value != "" {
			present = append(present, identifier{id.kind, roster.Fold(id.value)})
		}
	}
	return present
}

// memberIndex finds a member's position in a list by any of their identifiers.
type memberIndex map[identifier]int

func indexMembers(members []store.Member) memberIndex {
	index := memberIndex{}
	for i, m := range members {
		for _, id := range identifiers(m.Profile) {
			index[id] = i
		}
	}
	return index
}

func (index memberIndex) find(s roster.Student) (position int, found bool) {
	for _, id := range identifiers(s) {
		if position, found := index[id]; found {
			return position, true
		}
	}
	return 0, false
}

// updated returns a student's profile from a roster's row, with the old values where it has none.
func updated(old, row roster.Student, hasTeams bool) roster.Student {
	if !hasTeams {
		row.Team = old.Team
	}
	if row.Name == row.ID { // The roster has no names.
		row.Name = old.Name
	}
	row.ID = old.ID
	row.Email = cmp.Or(row.Email, old.Email)
	row.Login = cmp.Or(row.Login, old.Login)
	row.Number = cmp.Or(row.Number, old.Number)
	row.CanvasID = cmp.Or(row.CanvasID, old.CanvasID)
	row.Section = cmp.Or(row.Section, old.Section)
	return row
}
