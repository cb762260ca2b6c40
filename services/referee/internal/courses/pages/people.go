package pages

import (
	"slices"

	"github.com/dustin/go-humanize/english"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// members are a course's people.
type members struct {
	Students, Staff []*coursev1.Member
	// Enrolled counts the students who have not been dropped, and Unlinked those of them who have no token.
	Enrolled, Unlinked int
	HasTeams           bool
}

func (p pages) members(v *web.Visit) (all members, err error) {
	list, err := p.client.ListMembers(v.Context(), &coursev1.ListMembersRequest{Course: courseOf(v)})
	for _, m := range list.GetMembers() {
		if m.GetRole() != string(access.Student) {
			all.Staff = append(all.Staff, m)
			continue
		}
		all.Students = append(all.Students, m)
		all.HasTeams = all.HasTeams || m.GetTeam() != ""
		if !m.GetDropped() {
			all.Enrolled++
		}
		if !m.GetDropped() && !m.GetHasToken() {
			all.Unlinked++
		}
	}
	return all, err
}

func (p pages) people(s *scene) error {
	all, err := p.members(s.Visit)
	if err != nil {
		return err
	}
	return s.show("people", data{"Members": all})
}

// signInLink is a new token, as the page that follows its form shows it.
type signInLink struct {
	Member  *coursev1.Member
	Address string
}

// NewLinks returns the sign-in links that the form before this page has made.
func (s *scene) NewLinks() []signInLink {
	links, _ := s.Outcome().Value.([]signInLink)
	return links
}

// handOut returns the outcome of a form that has made tokens.
func handOut(v *web.Visit, issued *coursev1.IssueTokensResponse) (web.Outcome, error) {
	var links []signInLink
	for _, credential := range issued.GetCredentials() {
		links = append(links, signInLink{Member: credential.GetMember(), Address: v.SignInLink(credential.GetSecret())})
	}
	if links == nil {
		return web.Outcome{Message: "Every student has a sign-in link already."}, nil
	}
	file, err := courses.MailMerge(issued, v.SignInLink)
	return web.Outcome{
		Message: english.Plural(len(links), "sign-in link is", "sign-in links are") +
			" ready. Save or send each one now: the server stores no copy, so it cannot show them later.",
		File:  &web.File{Name: courseOf(v) + "-sign-in-links.csv", Data: file},
		Value: links,
	}, err
}

func (p pages) issueLinks(v *web.Visit, students ...string) (web.Outcome, error) {
	issued, err := p.client.IssueTokens(
		v.Context(),
		&coursev1.IssueTokensRequest{Course: courseOf(v), Students: students},
	)
	if err != nil {
		return web.Outcome{}, err
	}
	return handOut(v, issued)
}

func (p pages) issueMissingLinks(v *web.Visit) (web.Outcome, error) { return p.issueLinks(v) }

func (p pages) addStaff(v *web.Visit) (web.Outcome, error) {
	added, err := p.client.AddStaff(
		v.Context(),
		&coursev1.AddStaffRequest{Course: courseOf(v), Name: v.Input.Text("name")},
	)
	if err != nil {
		return web.Outcome{}, err
	}
	credentials := []*coursev1.Credential{added.GetCredential()}
	return handOut(v, &coursev1.IssueTokensResponse{Credentials: credentials, Pin: added.GetPin()})
}

func (p pages) removeStaff(v *web.Visit) (web.Outcome, error) {
	name := v.Input.Text("name")
	_, err := p.client.RemoveStaff(v.Context(), &coursev1.RemoveStaffRequest{Course: courseOf(v), Name: name})
	return web.Outcome{Message: name + " is no longer one of the staff."}, err
}

// studentOf returns the id of the student whom a page of the course is about.
func studentOf(v *web.Visit) string { return v.R.URL.Query().Get("id") }

func (p pages) student(s *scene) error {
	work, err := p.allWork(s, studentOf(s.Visit))
	if err != nil {
		return err
	}
	if !s.IsStaff() {
		return s.show("home", data{"Work": work})
	}
	all, err := p.members(s.Visit)
	if err != nil {
		return err
	}
	id := studentOf(s.Visit)
	if len(work) > 0 { // The API also knows a student by their name or their email.
		id = work[0].GetStudent().GetId()
	}
	i := slices.IndexFunc(all.Students, func(m *coursev1.Member) bool { return m.GetId() == id })
	if i < 0 {
		return status.Errorf(codes.NotFound, "%s has no student with the id %.100q", s.Course.GetTitle(), id)
	}
	student := all.Students[i]
	top := heading{
		Title: student.GetName(),
		Trail: append(s.trail(false), page.Link{Text: "People", Path: s.CoursePath() + "/people"}),
	}
	if student.GetDropped() {
		top.Badge = "dropped"
	}
	return s.showUnder(top, "student", data{"Student": student, "Work": work})
}

func (p pages) replaceLink(v *web.Visit) (web.Outcome, error) { return p.issueLinks(v, studentOf(v)) }

func (p pages) revokeLink(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.RevokeTokensRequest{Course: courseOf(v), Students: []string{studentOf(v)}}
	_, err := p.client.RevokeTokens(v.Context(), request)
	return web.Outcome{Message: "Their sign-in link no longer works."}, err
}

func (p pages) erase(v *web.Visit) (web.Outcome, error) {
	if err := confirm(v, studentOf(v)); err != nil {
		return web.Outcome{}, err
	}
	_, err := p.client.EraseStudent(
		v.Context(),
		&coursev1.EraseStudentRequest{Course: courseOf(v), Student: studentOf(v)},
	)
	return web.Outcome{Next: coursePath(courseOf(v)) + "/people", Message: "The student is erased."}, err
}
