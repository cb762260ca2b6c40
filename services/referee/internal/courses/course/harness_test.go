package course_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
	"github.com/palestra-arena/palestra/services/worker"
)

// An agent that plays earns all the points of lab, and one that crashes earns none.
const (
	lab = `name: Mapping
game: belkan
rules: mapping
steps: 3
limits: {bank: 600s, stall: 600s, start_time: 600s}
on_crash: zero
late: {per_day: 10}
cases:
  - {name: Open ground, maps: [meadow30], metric: map_percent, points: 10, thresholds: {0.01: 10}}
`
	hiddenLab = `secret: 0123456789abcdef0123456789abcdef
cases:
  - {name: Unseen valley, maps: [valley30], metric: map_percent, points: 20, thresholds: {0.01: 20}}
`
	player = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print(json.dumps({"ready": {"name": "bot"}}), flush=True)
    elif "observation" in message:
        seen = message["observation"]
        move = {"belkan": {"action": "left", "sheet": [{"row": 0, "column": 0, "letters": "P" * 20}]}}
        if "knights" in seen:
            move = {"knights": seen["knights"]["legal_moves"][0]}
        print(json.dumps({"action": {"turn": seen["turn"], **move}}), flush=True)
`
	crasher = "raise SystemExit(3)\n" + player

	// The first two are a team.
	roster = "name,email,team\nStudent One,s1@example.edu,Red\nStudent Two,s2@example.edu,Red\n<b>Student</b> Three,s3@example.edu,\n"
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

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is there", part)
		}
	}
}

func refused(t testing.TB, err error, code codes.Code, words string) {
	t.Helper()
	if status.Code(err) != code || !strings.Contains(status.Convert(err).Message(), words) {
		t.Errorf("got %v, want %v with %q", err, code, words)
	}
}

func failure[T any](_ T, err error) error { return err }

// zipOf packs names and their contents.
func zipOf(pairs ...string) []byte {
	files := handout.Files{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = []byte(pairs[i+1])
	}
	var zip bytes.Buffer
	must(0, files.WriteZip(&zip))
	return zip.Bytes()
}

// fromNow returns a time as a teacher may give one.
func fromNow(d time.Duration) *string { return new(time.Now().Add(d).Format(time.RFC3339)) }

// school is a server in this process, with the course "ai" and the roster's students.
type school struct {
	*refereeservice.Service
	t            *testing.T
	data         string
	config       refereeservice.Config
	admin, staff courses.Client
	students     []courses.Client
	tokens       []string // the students'
	staffToken   string
}

// Whether a school has a worker.
const (
	graded   = true
	ungraded = false
)

func open(t *testing.T, grades bool) *school {
	t.Parallel()
	const anyPort = "127.0.0.1:0"
	s, log := &school{t: t, data: t.TempDir()}, slog.New(slog.DiscardHandler)
	config := refereeservice.Config{
		Data:  s.data,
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
	if grades {
		config.Seats.Sandbox = needSandbox(t)
		config.Worker = &refereeservice.Worker{
			Name:      "bench",
			Cores:     2,
			Abilities: func() []string { return []string{"python", worker.Sandbox} },
		}
	}
	s.config = config
	s.Service = must(refereeservice.Start(t.Context(), config))
	t.Cleanup(func() { must(0, s.Close()) })

	s.staffToken, s.tokens = enrol(t, courses.New(s.Admin), "ai", roster)
	s.connect()
	return s
}

func (s *school) connect() {
	s.admin = courses.New(s.Admin)
	s.staff = dial(s.t, s.Addresses.GRPC, s.staffToken)
	s.students = nil
	for _, token := range s.tokens {
		s.students = append(s.students, dial(s.t, s.Addresses.GRPC, token))
	}
}

// restart stops the server, and starts another on its data folder.
func (s *school) restart() {
	must(0, s.Close())
	s.Service = must(refereeservice.Start(s.t.Context(), s.config))
	s.connect()
}

func needSandbox(t testing.TB) *sandbox.Sandbox {
	need.Program(t, "python3")
	box := sandbox.New(sandbox.Config{})
	if _, err := box.Level(); err != nil {
		need.Skip(t, "%v", err)
	}
	return box
}

// enrol makes a course, in a zone where midnight is hours away.
func enrol(t testing.TB, admin courses.Client, course, roster string) (staff string, students []string) {
	ctx, zone := t.Context(), fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12)
	must(admin.CreateCourse(ctx, &coursev1.CreateCourseRequest{Course: &coursev1.Course{Name: course, Zone: zone}}))
	must(admin.ImportRoster(ctx, &coursev1.ImportRosterRequest{Course: course, File: []byte(roster)}))
	for _, credential := range must(admin.IssueTokens(ctx, &coursev1.IssueTokensRequest{Course: course})).GetCredentials() {
		students = append(students, credential.GetSecret())
	}
	return must(
			admin.AddStaff(ctx, &coursev1.AddStaffRequest{Course: course, Name: "assistant"}),
		).GetCredential().
			GetSecret(),
		students
}

func dial(t testing.TB, address, token string) courses.Client {
	conn := must(rpc.Dial(address, nil, token))
	t.Cleanup(func() { conn.Close() })
	return courses.New(conn)
}

// publish publishes lab1, or changes it. It opened a week ago, and is due tomorrow unless told.
func (s *school) publish(terms *coursev1.Terms, zip []byte) error {
	if terms.Opens == nil {
		terms.Opens = fromNow(-7 * 24 * time.Hour)
	}
	if terms.Due == nil {
		terms.Due = fromNow(24 * time.Hour)
	}
	return failure(
		s.staff.Publish(
			s.t.Context(),
			&coursev1.PublishAssignmentRequest{Course: "ai", Assignment: "lab1", Terms: terms},
			zip,
		),
	)
}

func labZip() []byte { return zipOf("assignment.yaml", lab, "hidden.yaml", hiddenLab) }

func (s *school) hand(student int, program string) (*coursev1.Submission, error) {
	return s.students[student].Hand(s.t.Context(), "ai", "lab1", "", zipOf("agent.py", program))
}

// grade submits a program, and returns the submission as its author sees it in the end.
func (s *school) grade(student int, program string) *coursev1.Submission {
	return must(
		s.students[student].Follow(
			s.t.Context(),
			must(s.hand(student, program)).GetId(),
			func(*coursev1.Submission) bool { return false },
		),
	)
}

// until polls for something that has no stream. The test's own deadline bounds it.
func until(holds func() bool) {
	for began := time.Now(); !holds(); began = time.Now() {
		time.Sleep(50*time.Millisecond + 3*time.Since(began))
	}
}

// settled returns lab1's marks once nothing is pending.
func settled(t testing.TB, staff courses.Client) (marks *coursev1.GetMarksResponse) {
	until(func() bool {
		marks = must(staff.GetMarks(t.Context(), &coursev1.GetMarksRequest{Course: "ai", Assignment: "lab1"}))
		return marks.GetPending() == 0
	})
	return marks
}

// scores returns the settled marks, in the roster's order.
func (s *school) scores() string {
	var scores []string
	for _, m := range settled(s.t, s.staff).GetMarks() {
		scores = append(scores, strings.Fields(courses.Points(m.Score, 0))[0])
	}
	return strings.Join(scores, " ")
}

// keys returns the keys of all the matches in a submission's report.
func keys(s *coursev1.Submission) (keys []string) {
	for _, c := range must(grading.ParseReport(s.GetReport())).Cases {
		for _, m := range c.Matches {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

// visit asks for a page as the holder of a token, with a POST if there is a body.
func (s *school) visit(token, path string, body io.Reader) (code int, page string) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request := must(http.NewRequestWithContext(s.t.Context(), method, "http://"+s.Addresses.Web+path, body))
	request.AddCookie(&http.Cookie{Name: "palestra_token", Value: token})
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Expect", "100-continue")
	response, err := http.DefaultTransport.RoundTrip(request)
	must(0, err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}
