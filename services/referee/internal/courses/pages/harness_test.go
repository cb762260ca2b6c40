package pages_test

import (
	"bytes"
	"html"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/pages"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
	"github.com/palestra-arena/palestra/services/worker"
)

const (
	lab1 = "/courses/ai/assignments/lab1"

	smallRoster = "name,email,team\nInés Núñez,s1@example.edu,Red\nStudent Two,s2@example.edu,Red\n"

	// An agent that plays earns all the points of mapping.
	mapping = `name: Mapping
game: belkan
rules: mapping
steps: 3
limits: {bank: 600s, stall: 600s, start_time: 600s}
late: {per_day: 10}
cases:
  - {name: Open ground, maps: [meadow30], metric: map_percent, points: 10, thresholds: {0.01: 10}}
`
	mapper = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print(json.dumps({"ready": {"name": "bot"}}), flush=True)
    elif "observation" in message:
        move = {"action": "left", "sheet": [{"row": 0, "column": 0, "letters": "P" * 20}]}
        print(json.dumps({"action": {"turn": message["observation"]["turn"], "belkan": move}}), flush=True)
`
)

var chromium browser.Browser

func TestMain(m *testing.M) {
	status := m.Run()
	chromium.Close()
	os.Exit(status)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func oneSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

// contains fails the test unless a text has some parts, however it is spaced.
func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(oneSpace(text), part) {
			t.Errorf("%q is not in: %s", part, oneSpace(text))
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(oneSpace(text), part) {
			t.Errorf("%q is in: %s", part, oneSpace(text))
		}
	}
}

// files are texts by their paths.
type files map[string]string

func (f files) zip() []byte {
	all := handout.Files{}
	for name, text := range f {
		all[name] = []byte(text)
	}
	var archive bytes.Buffer
	must(0, all.WriteZip(&archive))
	return archive.Bytes()
}

// allPages returns the site's pages with their forms.
func allPages() map[string][]web.Form {
	site := web.New(nil, nil, time.Now, nil)
	pages.Add(site, nil, nil)
	return site.Pages()
}

// server is a whole referee service in this process.
type server struct {
	*refereeservice.Service
	t     testing.TB
	url   string
	admin courses.Client
}

// Whether a server has a worker.
const (
	grading = true
	idle    = false
)

func start(t testing.TB, hasWorker bool) *server {
	const anyPort = "127.0.0.1:0"
	log := slog.New(slog.DiscardHandler)
	config := refereeservice.Config{
		Data:  t.TempDir(),
		Lease: time.Minute,
		Now:   time.Now,
		Log:   log,
		Public: &refereeservice.Public{
			Addresses: refereeservice.Addresses{GRPC: anyPort, Web: anyPort, Queue: anyPort},
		},
		Seats: seat.Config{
			BuiltIns:  agentservice.BuiltIns(),
			InProcess: true,
			Cache:     t.TempDir(),
			Now:       time.Now,
			Log:       log,
		},
	}
	if hasWorker {
		need.Program(t, "python3")
		config.Seats.Sandbox = sandbox.New(sandbox.Config{})
		if _, err := config.Seats.Sandbox.Level(); err != nil {
			need.Skip(t, "%v", err)
		}
		abilities := func() []string { return []string{"python", worker.Sandbox} }
		config.Worker = &refereeservice.Worker{Name: "bench", Cores: 2, Abilities: abilities}
	}
	service := must(refereeservice.Start(t.Context(), config))
	t.Cleanup(func() { must(0, service.Close()) })
	return &server{Service: service, t: t, url: "http://" + service.Addresses.Web, admin: courses.New(service.Admin)}
}

// class has the tokens of a course's people.
type class struct {
	staff    string
	students []string
}

// enrol makes a course, in a zone where midnight is hours away.
func (s *server) enrol(course, roster string) (c class) {
	ctx := s.t.Context()
	zone := "Europe/Madrid"
	if hour := time.Now().UTC().Hour(); hour >= 20 {
		zone = "America/Chicago"
	}
	about := &coursev1.Course{Name: course, Title: "Artificial Intelligence", Zone: zone}
	must(s.admin.CreateCourse(ctx, &coursev1.CreateCourseRequest{Course: about}))
	must(s.admin.ImportRoster(ctx, &coursev1.ImportRosterRequest{Course: course, File: []byte(roster)}))
	for _, issued := range must(s.admin.IssueTokens(ctx, &coursev1.IssueTokensRequest{Course: course})).GetCredentials() {
		c.students = append(c.students, issued.GetSecret())
	}
	added := must(s.admin.AddStaff(ctx, &coursev1.AddStaffRequest{Course: course, Name: "teacher"}))
	c.staff = added.GetCredential().GetSecret()
	return c
}

// fromNow returns a whole minute as a teacher may give one.
func fromNow(d time.Duration) *string {
	return new(time.Now().Add(d).Truncate(time.Minute).Format(time.RFC3339))
}

// publish publishes an assignment of the course ai, or changes its terms if it has no files. Unless the
// terms say otherwise, it opened a week ago and is due in two days.
func (s *server) publish(name string, terms *coursev1.Terms, folder files) {
	if terms.Opens == nil {
		terms.Opens = fromNow(-7 * 24 * time.Hour)
	}
	if terms.Due == nil {
		terms.Due = fromNow(50 * time.Hour)
	}
	var archive []byte
	if folder != nil {
		archive = folder.zip()
	}
	request := &coursev1.PublishAssignmentRequest{Course: "ai", Assignment: name, Terms: terms}
	must(s.admin.Publish(s.t.Context(), request, archive))
}

// submit hands in a program for lab1, through the API.
func (s *server) submit(token, program string) {
	conn := must(rpc.Dial(s.Addresses.GRPC, nil, token))
	defer conn.Close()
	must(courses.New(conn).Hand(s.t.Context(), "ai", "lab1", "", files{"agent.py": program}.zip()))
}

// awaitMarks waits until all of lab1 is graded.
func (s *server) awaitMarks() {
	built.Eventually(s.t, "the marks", func() bool {
		time.Sleep(100 * time.Millisecond)
		return len(must(s.admin.GetQueue(s.t.Context(), &coursev1.GetQueueRequest{Course: "ai"})).GetJobs()) == 0
	})
}

// actions returns the audit log of the course ai.
func (s *server) actions() []*coursev1.Action {
	return must(s.admin.ListActions(s.t.Context(), &coursev1.ListActionsRequest{Course: "ai"})).GetActions()
}

// fields are what a form sends. A name that begins with @ is a file's.
type fields map[string]string

type answer struct {
	status   int
	location string
	body     string
}

var notText = regexp.MustCompile(`(?s)<style>.*?</style>|<script.*?</script>|<[^>]*>`)

// text returns what a reader of the page sees.
func (a answer) text() string { return html.UnescapeString(notText.ReplaceAllString(a.body, " ")) }

func (s *server) get(token, path string) answer {
	return s.ask(token, must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.url+path, nil)))
}

// formRequest encodes a form as a browser does.
func (s *server) formRequest(path string, form fields) *http.Request {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	values := url.Values{}
	for name, value := range form {
		if file, isFile := strings.CutPrefix(name, "@"); isFile {
			must(io.WriteString(must(parts.CreateFormFile("files", file)), value))
		} else {
			must(0, parts.WriteField(name, value))
			values.Set(name, value)
		}
	}
	must(0, parts.Close())
	contentType := parts.FormDataContentType()
	if len(values) == len(form) {
		body = *bytes.NewBufferString(values.Encode())
		contentType = "application/x-www-form-urlencoded"
	}
	request := must(http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.url+path, &body))
	request.Header.Set("Content-Type", contentType)
	return request
}

func (s *server) post(token, path string, form fields) answer {
	return s.ask(token, s.formRequest(path, form))
}

// send posts a form that must be taken, and returns the page that follows.
func (s *server) send(token, path string, form fields) answer {
	s.t.Helper()
	sent := s.post(token, path, form)
	if sent.status != http.StatusSeeOther {
		s.t.Fatalf("%s has the status %d: %s", path, sent.status, oneSpace(sent.text()))
	}
	return s.get(token, sent.location)
}

// ask makes one request, and follows no redirect.
func (s *server) ask(token string, request *http.Request) answer {
	if token != "" {
		request.AddCookie(&http.Cookie{Name: "palestra_token", Value: token})
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	must(0, err)
	defer response.Body.Close()
	return answer{response.StatusCode, response.Header.Get("Location"), string(must(io.ReadAll(response.Body)))}
}

// signIn follows a sign-in link in a tab, and returns the tab.
func signIn(tab *browser.Tab, link string) *browser.Tab {
	tab.Open(link)
	tab.Follow("#sign-in.linked button")
	tab.Await("#caller")
	return tab
}

// tabOf returns a tab of Chromium that is signed in with a token.
func (s *server) tabOf(token string) *browser.Tab {
	return signIn(chromium.Tab(s.t), web.SignInLink(s.url, token))
}
