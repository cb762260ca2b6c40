package course

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const maxStudents = 5000

func (v *visit) newMember(role access.Role, profile roster.Student) store.Member {
	return store.Member{Role: string(role), Token: v.course.Name + "/" + profile.ID, Profile: profile}
}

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

func (s *service) ImportRoster(ctx context.Context, request *coursev1.ImportRosterRequest) (*coursev1.ImportRosterResponse, error) {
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
	defer s.Desk.Wake(v.course.ID)
	by := v.action("import roster", "%d added, %d changed or dropped", response.GetAdded(), len(changed)-int(response.GetAdded()))
	return response, s.Store.SaveMembers(ctx, by, changed)
}

// merge returns the members that a roster adds or changes. A student keeps their id, and
// whatever the roster has no column for.
func (v *visit) merge(members []store.Member, list *roster.Roster, dropMissing bool) (changed []store.Member, counts *coursev1.ImportRosterResponse, err error) {
	known := map[string]int{}
	for i, m := range members {
		for _, key := range identifiers(m.Profile) {
			known[key] = i
		}
	}
	counts = &coursev1.ImportRosterResponse{}
	_, hasTeams := list.Column(roster.Team)
	listed := map[int]string{}
	for _, row := range list.Students {
		keys := identifiers(row)
		at := slices.IndexFunc(keys, func(key string) bool { _, is := known[key]; return is })
		if at < 0 {
			changed, counts.Added = append(changed, v.newMember(access.Student, row)), counts.GetAdded()+1
			continue
		}
		i := known[keys[at]]
		m := members[i]
		if m.Role != string(access.Student) {
			return nil, nil, invalid("%s is one of the staff: take them out of the roster", row.ID)
		}
		if other, twice := listed[i]; twice {
			return nil, nil, invalid("%s and %s are both %s: remove one from the roster", other, row.ID, m.Profile.ID)
		}
		listed[i] = row.ID
		if m.Profile, m.Dropped = updated(m.Profile, row, hasTeams), false; m != members[i] {
			changed, counts.Updated = append(changed, m), counts.GetUpdated()+1
		}
	}
	for i, m := range members {
		if _, is := listed[i]; is || m.Dropped || m.Role != string(access.Student) {
			continue
		}
		if counts.Missing++; dropMissing {
			m.Dropped = true
			changed = append(changed, m)
		}
	}
	return changed, counts, nil
}

// identifiers returns the keys by which two rosters may know one student.
func identifiers(s roster.Student) (keys []string) {
	for _, id := range [][2]string{{"id", s.ID}, {"email", s.Email}, {"login", s.Login}, {"number", s.Number}, {"canvas", s.CanvasID}} {
		if id[1] != "" {
			keys = append(keys, id[0]+" "+roster.Fold(id[1]))
		}
	}
	return keys
}

func updated(old, row roster.Student, hasTeams bool) roster.Student {
	if !hasTeams {
		row.Team = old.Team
	}
	if row.Name == row.ID { // the roster has no names
		row.Name = old.Name
	}
	row.ID, row.Email, row.Login = old.ID, cmp.Or(row.Email, old.Email), cmp.Or(row.Login, old.Login)
	row.Number, row.CanvasID, row.Section = cmp.Or(row.Number, old.Number), cmp.Or(row.CanvasID, old.CanvasID), cmp.Or(row.Section, old.Section)
	return row
}

func (s *service) ListMembers(ctx context.Context, request *coursev1.ListMembersRequest) (*coursev1.ListMembersResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading)
	if err != nil {
		return nil, err
	}
	members, err := s.Store.Members(ctx, v.course.ID)
	response := &coursev1.ListMembersResponse{}
	for _, m := range members {
		response.Members = append(response.Members, showMember(m))
	}
	return response, err
}

func (s *service) IssueTokens(ctx context.Context, request *coursev1.IssueTokensRequest) (*coursev1.IssueTokensResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), changing)
	if err != nil {
		return nil, err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	var students []store.Member
	if len(request.GetStudents()) > 0 {
		students, err = v.find(ctx, request.GetStudents()...)
	} else {
		students, err = v.members(ctx, access.Student)
		students = slices.DeleteFunc(students, func(m store.Member) bool { return m.HasToken || m.Dropped })
	}
	if err != nil {
		return nil, err
	}
	credentials, err := v.issue(ctx, students...)
	return &coursev1.IssueTokensResponse{Credentials: credentials, Pin: s.Pin}, err
}

func (v *visit) issue(ctx context.Context, members ...store.Member) (credentials []*coursev1.Credential, err error) {
	secrets, err := v.Keyring.IssueMembers(ctx, v.action("issue token", ""), members)
	for i, secret := range secrets {
		members[i].HasToken = true
		credentials = append(credentials, &coursev1.Credential{Member: showMember(members[i]), Secret: secret})
	}
	return credentials, err
}

func (s *service) RevokeTokens(ctx context.Context, request *coursev1.RevokeTokensRequest) (*coursev1.RevokeTokensResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading) // a lost token can be ended in an archived course too
	if err != nil {
		return nil, err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	students, err := v.find(ctx, request.GetStudents()...)
	if err != nil {
		return nil, err
	}
	return &coursev1.RevokeTokensResponse{}, s.Keyring.RevokeMembers(ctx, v.action("revoke token", ""), students)
}

func (s *service) AddStaff(ctx context.Context, request *coursev1.AddStaffRequest) (*coursev1.AddStaffResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading) // someone may have to read an archived one
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(request.GetName())
	if name == "" {
		return nil, invalid("give a name or an email")
	} else if err := checkLine("the name", name, maxTitleBytes); err != nil {
		return nil, err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	if _, err := v.exactly(ctx, access.Student, name); err == nil {
		return nil, invalid("%s is a student of the course", name)
	} else if status.Code(err) != codes.NotFound {
		return nil, err
	}
	m, err := v.exactly(ctx, access.Staff, name)
	if status.Code(err) == codes.NotFound {
		m = v.newMember(access.Staff, roster.Student{ID: name, Name: name})
		if err = s.Store.SaveMembers(ctx, v.action("add staff", "%s", name), []store.Member{m}); err == nil {
			m, err = s.Store.Holder(ctx, m.Token)
		}
	}
	if err != nil {
		return nil, err
	}
	credentials, err := v.issue(ctx, m)
	if err != nil {
		return nil, err
	}
	return &coursev1.AddStaffResponse{Credential: credentials[0], Pin: s.Pin}, nil
}

func (s *service) RemoveStaff(ctx context.Context, request *coursev1.RemoveStaffRequest) (*coursev1.RemoveStaffResponse, error) {
	return &coursev1.RemoveStaffResponse{}, s.erase(ctx, request.GetCourse(), access.Staff, request.GetName())
}

func (s *service) EraseStudent(ctx context.Context, request *coursev1.EraseStudentRequest) (*coursev1.EraseStudentResponse, error) {
	return &coursev1.EraseStudentResponse{}, s.erase(ctx, request.GetCourse(), access.Student, request.GetStudent())
}

func (s *service) erase(ctx context.Context, course string, role access.Role, id string) error {
	v, err := s.enter(ctx, course, reading) // the right to be forgotten outlasts the term
	if err != nil {
		return err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	m, err := v.exactly(ctx, role, id)
	if err != nil {
		return err
	}
	if err := s.Keyring.RevokeMembers(ctx, v.action("revoke token", ""), []store.Member{m}); err != nil {
		return err
	}
	by := v.action("erase student", "")
	if role == access.Staff {
		by = v.action("remove staff", "%s", m.Profile.ID)
	}
	return s.Desk.Erase(ctx, by, m)
}

// exactly returns the member with an id.
func (v *visit) exactly(ctx context.Context, role access.Role, id string) (store.Member, error) {
	members, err := v.members(ctx, role)
	if err != nil {
		return store.Member{}, err
	}
	if i := slices.IndexFunc(members, func(m store.Member) bool { return roster.Fold(m.Profile.ID) == roster.Fold(id) }); i >= 0 {
		return members[i], nil
	}
	return store.Member{}, status.Errorf(codes.NotFound, "nobody with the role %s in %s has the id %.100q", role, v.course.Name, id)
}
