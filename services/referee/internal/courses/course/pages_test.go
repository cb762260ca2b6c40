package course_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
)

// post sends the form as the first student, and returns the status and where the browser is sent.
func (s *school) post(program string) string {
	form := "--b\r\nContent-Disposition: form-data; name=files; filename=agent.py\r\n\r\n" + program + "\r\n--b--\r\n"
	address := "http://" + s.Addresses.Web + "/courses/ai/assignments/lab1"
	request := must(http.NewRequestWithContext(s.t.Context(), http.MethodPost, address, strings.NewReader(form)))
	request.AddCookie(&http.Cookie{Name: "palestra_token", Value: s.tokens[0]})
	request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	return fmt.Sprint(response.StatusCode, " ", response.Header.Get("Location"))
}

// read returns a page's text.
func (s *school) read(token, path string) string {
	_, page := s.visit(token, path, nil)
	return oneSpace(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, " "))
}

func (s *school) history(student int) *coursev1.ListSubmissionsResponse {
	request := &coursev1.ListSubmissionsRequest{Course: "ai", Assignment: "lab1"}
	return must(s.students[student].ListSubmissions(s.t.Context(), request))
}

func TestADoubleClickIsOneSubmission(t *testing.T) {
	s := open(t, ungraded)
	must(0, s.publish(&coursev1.Terms{PerDay: new(uint32(3))}, labZip()))
	var clicks sync.WaitGroup
	for range 2 {
		clicks.Go(func() { s.post(player) })
	}
	clicks.Wait()
	expect(t, "a third click", s.post(player), "303 /submissions/1")
	expect(t, "submissions used", s.history(0).GetSentToday(), 1)

	expect(t, "other files", s.post(crasher), "303 /submissions/2")
	expect(t, "going back to the first files", s.post(player), "303 /submissions/3")
	expect(t, "a double click on the day's last", s.post(player), "303 /submissions/3")
	expect(t, "past the limit", s.post(crasher), "429 ")
}

func TestOnlyAStudentsMarkIsCalledAMark(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	must(0, s.publish(&coursev1.Terms{Teams: new(true)}, labZip()))
	s.grade(0, crasher)
	s.grade(0, player)
	for student, reason := range map[string]string{"s1": "Absent from the defence", "s3": "Handed in on paper"} {
		must(s.staff.OverrideMark(ctx, &coursev1.OverrideMarkRequest{
			Course: "ai", Assignment: "lab1", Student: student, Score: new(7.0), Reason: reason,
		}))
	}
	const lab1 = "/courses/ai/assignments/lab1"
	early := s.read(s.tokens[0], "/submissions/2")
	contains(t, early, "Points on the visible cases 10 / 10")
	lacks(t, early+s.read(s.tokens[2], lab1), "Mark ", "Your mark", "Absent", "paper")
	s.release()

	superseded := s.read(s.tokens[1], "/submissions/1")
	contains(t, superseded, "Points 0 / 30", "Your mark 30 / 30", "Submission #2 counts")
	teammate := s.read(s.tokens[1], "/submissions/2")
	contains(t, teammate, "Your mark 30 / 30")
	lacks(t, superseded+teammate, "Mark ", "7 / 30", "Absent")
	contains(t, s.read(s.tokens[0], "/submissions/2"), "Your mark 7 / 30", "Absent from the defence")
	contains(t, s.read(s.staffToken, "/submissions/2"),
		"Points 30 / 30", "Mark of Student One 7 / 30", "Mark of Student Two 30 / 30")

	// The third student sent nothing.
	contains(t, s.read(s.tokens[2], lab1), "Mark 7 / 30", "Handed in on paper")
	contains(t, courses.History(s.history(2)), "Mark: 7 / 30", "Handed in on paper")
}
