package pages_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// change is a form with fields that make it succeed, for the least role that may send it.
type change struct {
	page, form, query string
	role              string
	fields            fields
}

// everyChange returns a change for each form of the site, in an order in which all of them succeed.
func everyChange() []change {
	const course, assignment = "/courses/{course}", "/courses/{course}/assignments/{assignment}"
	const moved = "name,email,team\nStudent Two,s2@example.edu,Blue\n"
	carried := fields{"roster": base64.StdEncoding.EncodeToString([]byte(moved))}
	terms := fields{"zone": "UTC", "due": "2099-01-01T10:00", "counts": "last", "teams": "on"}
	published := fields{"name": "lab2", "zone": "UTC", "due": "2099-01-01T10:00", "counts": "last"}
	published["@assignment.yaml"] = mapping
	return []change{
		{"/courses", "create", "", "admin", fields{"name": "new", "zone": "UTC"}},
		{course + "/people", "add-staff", "", "admin", fields{"name": "assistant"}},
		{course + "/people", "remove-staff", "", "admin", fields{"name": "assistant"}},
		{course + "/student", "revoke", "?id=s2@example.edu", "staff", nil},
		{course + "/people", "links", "", "staff", nil},
		{course + "/student", "link", "?id=s2@example.edu", "staff", nil},
		{course + "/roster", "preview", "", "staff", fields{"@roster.csv": moved}},
		{course + "/roster", "import", "", "staff", carried},
		{course + "/publish", "publish", "", "staff", published},
		{assignment + "/terms", "terms", "", "staff", terms},
		{assignment + "/files", "edit", "", "staff", fields{"README.md": "Draw the map."}},
		{assignment + "/files", "replace", "", "staff", fields{"@assignment.yaml": mapping}},
		{assignment, "", "", "student", fields{"@agent.py": mapper}},
		{assignment + "/teams", "preview", "", "staff", fields{"@teams.csv": smallRoster}},
		{assignment + "/teams", "apply", "", "staff", carried},
		{assignment, "extend", "?student=s1@example.edu", "staff", fields{"due": "2099-02-01T10:00"}},
		{assignment, "override", "?student=s1@example.edu", "staff", fields{"score": "7", "reason": "Oral"}},
		{course + "/queue", "drop", "", "staff", fields{"submission": "1"}},
		{course + "/queue", "", "", "staff", nil},
		{assignment + "/regrade", "start", "", "staff", nil},
		{assignment + "/regrade", "finish", "", "staff", fields{"discard": ""}},
		{assignment, "release", "", "staff", nil},
		{assignment + "/export", "export", "", "staff", fields{"format": "csv", "partial": "on"}},
		{assignment + "/terms", "delete", "", "staff", fields{"confirm": "lab1"}},
		{course + "/student", "erase", "?id=s2@example.edu", "admin", fields{"confirm": "s2@example.edu"}},
		{course + "/settings", "archive", "", "admin", nil},
		{course + "/settings", "delete", "", "admin", fields{"confirm": "ai"}},
	}
}

func addressOf(pattern string) string {
	return strings.NewReplacer("{course}", "ai", "{assignment}", "lab1", "{id}", "1", "{key}", "any").Replace(pattern)
}

// state returns a text that any change to the course ai would alter.
func (s *server) state() string {
	ctx := s.t.Context()
	all := must(s.admin.ListCourses(ctx, &coursev1.ListCoursesRequest{}))
	queue := must(s.admin.GetQueue(ctx, &coursev1.GetQueueRequest{Course: "ai"}))
	return fmt.Sprint(len(all.GetCourses()), len(queue.GetJobs()), len(s.actions()))
}

func isRefusal(status int) bool {
	return status == http.StatusForbidden || status == http.StatusNotFound
}

func TestEveryFormIsRefusedToThoseWhoMayNotSendIt(t *testing.T) {
	t.Parallel()
	changes := everyChange()
	for page, forms := range allPages() {
		for _, form := range forms {
			if !slices.ContainsFunc(changes, func(c change) bool { return c.page == page && c.form == form.Name }) {
				t.Errorf("add the form %q of %s to everyChange", form.Name, page)
			}
		}
	}

	s := start(t, idle)
	own, other := s.enrol("ai", smallRoster), s.enrol("other", smallRoster)
	s.publish("lab1", &coursev1.Terms{}, files{"assignment.yaml": mapping})
	tokens := map[string]string{
		"admin": s.FirstToken, "staff": own.staff, "student": own.students[0],
		"other staff": other.staff, "other student": other.students[0],
	}
	refusedFor := map[string][]string{
		"admin":   {"student", "staff", "other staff", "other student"},
		"staff":   {"student", "other staff", "other student"},
		"student": {"staff", "other staff", "other student"},
	}
	for _, c := range changes {
		address := web.Form{Name: c.form}.Address(addressOf(c.page) + c.query)
		before := s.state()
		for _, who := range refusedFor[c.role] {
			if got := s.post(tokens[who], address, c.fields); !isRefusal(got.status) {
				t.Errorf("%s from %s has the status %d", address, who, got.status)
			}
		}
		// An old browser sends only the second of these.
		for header, value := range map[string]string{"Sec-Fetch-Site": "cross-site", "Origin": "https://example.org"} {
			request := s.formRequest(address, c.fields)
			request.Header.Set(header, value)
			expect(t, address+" with "+header, s.ask(tokens[c.role], request).status, http.StatusForbidden)
		}
		contains(t, s.post("", address, c.fields).location, "/sign-in")
		s.get(tokens[c.role], address) // A link from another site makes this request.
		expect(t, "the course after "+address+" was refused", s.state(), before)

		// The refusals were not for the fields' sake.
		expect(t, "the page after "+address, s.send(tokens[c.role], address, c.fields).status, http.StatusOK)
	}
}

func TestEveryPageIsHiddenFromThoseWhoMayNotReadIt(t *testing.T) {
	t.Parallel()
	s := start(t, idle)
	own, other := s.enrol("ai", smallRoster), s.enrol("other", smallRoster)
	s.publish("lab1", &coursev1.Terms{}, files{"assignment.yaml": mapping})
	s.submit(own.students[1], mapper)
	forStudents := []string{"/courses/ai", "/courses/ai/student", lab1, lab1 + "/leaderboard"}
	for page := range allPages() {
		address := addressOf(page)
		if address == "/courses" { // It leads each visitor to their own course.
			continue
		}
		if got := s.get(other.staff, address); !isRefusal(got.status) {
			t.Errorf("%s has the status %d for another course's staff", address, got.status)
		}
		if got := s.get(own.students[0], address); isRefusal(got.status) == slices.Contains(forStudents, address) {
			t.Errorf("%s has the status %d for a student", address, got.status)
		}
	}
}
