package pages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// tourRoster has made-up students. Two have one name, and one has a long one.
const tourRoster = `name,email,team
Student One,s1@example.edu,Red
Student Two,s2@example.edu,Red
Student Three,s3@example.edu,Blue
Student Three,s4@example.edu,Blue
Student Five With A Particularly Long Name,student.five.with.a.particularly.long.name@example.edu,Green
Student Six,s6@example.edu,
Student Seven,s7@example.edu,
`

// tour looks at pages, and remembers which of the site's it has seen.
type tour struct {
	*server
	test   *testing.T
	routes *http.ServeMux
	unseen map[string]bool
}

// look checks the page in a tab on a laptop in the light theme, and on a phone in the dark one. If
// PALESTRA_SCREENSHOTS names a folder, it also saves pictures there, of both themes at both sizes.
func (tour *tour) look(tab *browser.Tab, name string) {
	tour.test.Helper()
	address := browser.Eval[string](tab, "location.pathname")
	_, pattern := tour.routes.Handler(httptest.NewRequest(http.MethodGet, address, nil))
	delete(tour.unseen, pattern)

	setTheme := func(theme string) {
		browser.Eval[string](tab, fmt.Sprintf("document.documentElement.dataset.theme = %q", theme))
	}
	screens := []struct {
		name, theme   string
		width, height int64
	}{{"phone", "dark", 375, 700}, {"laptop", "light", 1280, 800}}
	for _, screen := range screens {
		tab.Resize(screen.width, screen.height)
		if folder := os.Getenv("PALESTRA_SCREENSHOTS"); folder != "" {
			for _, theme := range []string{"light", "dark"} {
				setTheme(theme)
				path := filepath.Join(folder, fmt.Sprintf("%s-%s-%s.png", name, screen.name, theme))
				must(0, os.WriteFile(path, tab.Screenshot(), 0o644))
			}
		}
		setTheme(screen.theme)
		tab.CheckAccessibility()
		if browser.Eval[bool](tab, "document.documentElement.scrollWidth > innerWidth") {
			tour.test.Errorf("%s is wider than a %s", name, screen.name)
		}
	}
	// A hash belongs only on a receipt, and an editor shows files as they are.
	text := browser.Eval[string](tab, `[...document.querySelectorAll("header, main > :not(#receipt, #links)")]
		.map((part) => part.innerText).join(" ")`)
	if found := machineWords.FindString(text); found != "" {
		tour.test.Errorf("%s says %q", name, found)
	}
}

var machineWords = regexp.MustCompile("\\bai/\\w+|← ai|_percent|bubblewrap|[0-9a-f]{64}|Bad Request|Conflict|`palestra")

// visit looks at some pages, each given as a name and a path.
func (tour *tour) visit(tab *browser.Tab, namesAndPaths ...string) {
	tour.test.Helper()
	for i := 0; i < len(namesAndPaths); i += 2 {
		tab.Open(tour.url + namesAndPaths[i+1])
		tour.look(tab, namesAndPaths[i])
	}
}

func TestEveryPageIsAccessibleAndFitsAPhone(t *testing.T) {
	need.Long(t)
	t.Parallel()
	stranger := chromium.Tab(t)
	tour := &tour{server: start(t, grading), test: t, routes: http.NewServeMux(), unseen: map[string]bool{}}
	for page := range allPages() {
		tour.routes.Handle(page, http.NotFoundHandler())
		tour.unseen[page] = true
	}
	c := tour.enrol("ai", tourRoster)
	tour.publish("lab1", &coursev1.Terms{Teams: new(true), PerDay: new(uint32(5))}, connectFour())
	tour.publish("lab0", &coursev1.Terms{Due: fromNow(-30 * time.Hour)}, files{"assignment.yaml": mapping})
	tour.submit(c.students[0], playerOf("1 / 0"))
	tour.submit(c.students[0], playerOf("legal[0]"))
	tour.submit(c.students[2], playerOf("legal[turn % len(legal)]"))
	tour.submit(c.students[4], playerOf("1 / 0"))
	tour.awaitMarks()

	tour.visit(stranger, "sign-in", "/sign-in?lost=upload")
	tour.asStudent(tour.tabOf(c.students[0]))
	tour.asStaff(tour.tabOf(c.staff), c)
	tour.asAdmin(tour.tabOf(tour.FirstToken))
	for page := range tour.unseen {
		t.Errorf("add %s to the tour", page)
	}
}

func (tour *tour) asStudent(tab *browser.Tab) {
	tab.Tolerate("status of 40")
	tour.visit(tab, "student-home", "/courses/ai", "task", lab1, "leaderboard", lab1+"/leaderboard",
		"task-late", "/courses/ai/assignments/lab0")
	tab.Follow("#upload .primary")
	tour.look(tab, "upload-refused")
	tour.visit(tab, "forbidden", lab1+"/terms", "report-failed", "/submissions/1", "report", "/submissions/2")
	tab.Follow(`a[href*="/replays/"]`)
	tab.Await(".match-page canvas")
	tour.look(tab, "replay")
}

func (tour *tour) asStaff(tab *browser.Tab, c class) {
	tab.Tolerate("status of 400")
	tour.visit(tab, "course", "/courses/ai", "class", lab1, "work", lab1+"?student=s1@example.edu",
		"preview", lab1+"/preview", "terms", lab1+"/terms", "files", lab1+"/files", "audit", "/courses/ai/audit",
		"publish", "/courses/ai/publish")
	tab.Follow(`a[href^="?template="]`)
	tab.Fill("[name=name]", "lab2")
	tab.Fill("[name=due]", "2099-01-01T12:00")
	tab.Fill(`[name="assignment.yaml"]`, strings.Replace(mapping, "steps", "stepz", 1))
	tab.Follow("#publish .primary")
	tour.look(tab, "publish-mistake")

	changed := strings.NewReplacer("Two,s2@example.edu,Red", "Two,s2@example.edu,Blue", "Seven,s7", "Eight,s8")
	roster := filepath.Join(files{"roster.csv": changed.Replace(tourRoster)}.write(tour.t.TempDir()), "roster.csv")
	tour.visit(tab, "roster", "/courses/ai/roster")
	tab.Choose("#roster [type=file]", roster)
	tab.Follow("#roster button")
	tour.look(tab, "roster-preview")
	tab.Follow("#import button")
	tab.Follow("#make-links button")
	tour.look(tab, "links")
	tour.visit(tab, "teams", lab1+"/teams", "class-attention", lab1, "regrade", lab1+"/regrade")

	tour.send(c.staff, lab1+"/files?do=edit", fields{"hidden.yaml": withDoublePoints(connectFourHidden)})
	tab.Open(tour.url + lab1 + "/regrade")
	tab.Await("#apply")
	tour.look(tab, "regrade-preview")

	tab.Open(tour.url + lab1 + "/export")
	tab.Fill("[name=format]", "canvas")
	tab.Follow("#export .primary")
	tour.look(tab, "export")

	// No worker has Java, so this waits.
	tour.send(c.students[5], lab1, fields{"@Agent.java": "class Agent { public static void main(String[] args) {} }"})
	tour.visit(tab, "report-waiting", "/submissions/5", "queue", "/courses/ai/queue")
	tab.Until(`queue.innerText.includes("a worker that has Java, Python and a sandbox")`)
}

func (tour *tour) asAdmin(tab *browser.Tab) {
	slow := &matchv1.Clock{MoveSeconds: 600, StartupSeconds: 600}
	league := &refereev1.TournamentDefinition{
		Name:   "League",
		Game:   "knights",
		Format: "round-robin",
		Games:  2,
		Clock:  slow,
	}
	for name, agent := range map[string]string{"Red": "greedy", "Blue": "random", "A Team With A Very Long Name": "random"} {
		league.Entrants = append(league.Entrants, &refereev1.Entrant{Name: name, Agent: agent})
	}
	referee := refereev1.NewRefereeServiceClient(tour.Admin)
	must(referee.CreateTournament(tour.t.Context(), &refereev1.CreateTournamentRequest{Definition: league}))

	tour.visit(tab, "courses", "/courses", "people", "/courses/ai/people", "settings", "/courses/ai/settings",
		"student", "/courses/ai/student?id=s1@example.edu", "workers", "/workers", "matches", "/matches",
		"tournaments", "/tournaments")
	tab.Follow(`main a[href^="/tournaments/"]`)
	tab.Await("#tournament:not([data-live])")
	tour.look(tab, "tournament")
	tab.Follow("#cross a")
	tab.Follow(`tbody a[href^="/matches/"]`)
	tab.Await(".match-page")
	tour.look(tab, "match")
}
