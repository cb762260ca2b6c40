package course

import (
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

func (v *visit) newMember(role access.Role, profile roster.Student) store.Member {
	return store.Member{Role: string(role), Token: v.course.Name + "/" + profile.ID, Profile: profile}
}

func (s *service) ListMembers(
	ctx context.Context,
	request *coursev1.ListMembersRequest,
) (*coursev1.ListMembersResponse, error) {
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

func (s *service) IssueTokens(
	ctx context.Context,
	request *coursev1.IssueTokensRequest,
) (*coursev1.IssueTokensResponse, error) {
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

func (s *service) RevokeTokens(
	ctx context.Context,
	request *coursev1.RevokeTokensRequest,
) (*coursev1.RevokeTokensResponse, error) {
	v, err := s.enter(ctx, request.GetCourse(), reading) // An archived course's tokens can be revoked too.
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
	v, err := s.enter(ctx, request.GetCourse(), reading) // An archived course may need new staff to read it.
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(request.GetName())
	if name == "" {
		return nil, invalid("give a name or an email")
	}
	if err := checkLine("the name", name, maxTitleBytes); err != nil {
		return nil, err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	_, err = v.memberByID(ctx, access.Student, name)
	if err == nil {
		return nil, invalid("%s is a student of the course", name)
	}
	if status.Code(err) != codes.NotFound {
		return nil, err
	}
	m, err := v.findOrAddStaff(ctx, name)
	if err != nil {
		return nil, err
	}
	credentials, err := v.issue(ctx, m)
	if err != nil {
		return nil, err
	}
	return &coursev1.AddStaffResponse{Credential: credentials[0], Pin: s.Pin}, nil
}

func (v *visit) findOrAddStaff(ctx context.Context, name string) (store.Member, error) {
	m, err := v.memberByID(ctx, access.Staff, name)
	if status.Code(err) != codes.NotFound {
		return m, err
	}
	m = v.newMember(access.Staff, roster.Student{ID: name, Name: name})
	if err := v.Store.SaveMembers(ctx, v.action("add staff", "%s", name), []store.Member{m}); err != nil {
		return m, err
	}
	// The store has given the member an id.
	return v.Store.Holder(ctx, m.Token)
}

func (s *service) RemoveStaff(
	ctx context.Context,
	request *coursev1.RemoveStaffRequest,
) (*coursev1.RemoveStaffResponse, error) {
	return &coursev1.RemoveStaffResponse{}, s.erase(ctx, request.GetCourse(), access.Staff, request.GetName())
}

func (s *service) EraseStudent(
	ctx context.Context,
	request *coursev1.EraseStudentRequest,
) (*coursev1.EraseStudentResponse, error) {
	return &coursev1.EraseStudentResponse{}, s.erase(ctx, request.GetCourse(), access.Student, request.GetStudent())
}

func (s *service) erase(ctx context.Context, course string, role access.Role, id string) error {
	v, err := s.enter(ctx, course, reading) // A member can be erased from an archived course too.
	if err != nil {
		return err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	m, err := v.memberByID(ctx, role, id)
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
	return s.Queue.Erase(ctx, by, m)
}

// memberByID returns the member with an id.
func (v *visit) memberByID(ctx context.Context, role access.Role, id string) (store.Member, error) {
	members, err := v.members(ctx, role)
	if err != nil {
		return store.Member{}, err
	}
	for _, m := range members {
		if roster.Fold(m.Profile.ID) == roster.Fold(id) {
			return m, nil
		}
	}
	return store.Member{}, status.Errorf(
		codes.NotFound,
		"nobody with the role %s in %s has the id %.100q",
		role,
		v.course.Name,
		id,
	)
}
