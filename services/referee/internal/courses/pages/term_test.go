package pages_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func TestATermInChromium(t *testing.T) {
	t.Parallel()
	admin := chromium.Tab(t)
	s := start(t, grading)
	term := &term{
		t: t, site: s.url, serverFlags: []string{"--server", s.Addresses.GRPC, "--token", s.FirstToken},
		newTab:   func() *browser.Tab { return chromium.Tab(t) },
		giveWork: func(tab *browser.Tab, folder string) { tab.Drop("h1", folder) },
	}
	term.run(signIn(admin, web.SignInLink(term.site, s.FirstToken)))
}

func TestATermInFirefoxBehindNginx(t *testing.T) {
	need.Long(t)
	t.Parallel()
	firefox := browser.StartFirefox(t)
	s := start(t, grading)
	proxy := startNginx(t, s)
	term := &term{
		t: t, site: "https://" + proxy.pages,
		serverFlags: []string{"--server", proxy.grpc, "--ca", proxy.certificate, "--token", s.FirstToken},
		newTab:      func() *browser.Tab { return firefox.Tab(t) },
		giveWork:    func(tab *browser.Tab, folder string) { tab.Choose("#files", filepath.Join(folder, "agent.py")) },
	}
	term.run(signIn(term.newTab(), web.SignInLink(term.site, s.FirstToken)))
}

// term is a course that a teacher and two students go through in a browser.
type term struct {
	t    *testing.T
	site string
	// serverFlags let a command reach the server.
	serverFlags []string
	newTab      func() *browser.Tab
	// giveWork gives the upload form an agent.
	giveWork func(tab *browser.Tab, folder string)

	folder               string
	teacher, first, late *browser.Tab
}

const termRoster = "name,email\nInés Núñez,s1@example.edu\nStudent Two,s2@example.edu\n"

func (term *term) run(admin *browser.Tab) {
	term.folder = files{
		"roster.csv":      termRoster,
		"broken/agent.py": playerOf("1 / 0"),
		"better/agent.py": playerOf("legal[0]"),
		"late/agent.py":   playerOf("legal[-1]"),
		"lab.zip":         string(withLargeHandout(connectFour()).zip()),
	}.write(term.t.TempDir())

	term.makeTheCourse(admin)
	term.enrolTheStudents()
	term.publish()
	term.submitOnTime()
	term.submitLate()
	term.correct()
	term.release()
	term.compareGradebooks()
	term.endTheTerm(admin)
}

// withLargeHandout adds a PDF that is past the default limit of nginx, even in a zip.
func withLargeHandout(folder files) files {
	noise := make([]byte, 3<<19)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	folder["rules.pdf"] = string(noise)
	folder["README.md"] += "\n[The rules](rules.pdf)\n"
	return folder
}

func (term *term) path(name string) string { return filepath.Join(term.folder, name) }

func (term *term) makeTheCourse(admin *browser.Tab) {
	admin.Follow(`.top a[href="/courses"]`)
	admin.Fill("[name=title]", "Artificial Intelligence")
	admin.Fill("[name=name]", "ai")
	admin.Fill("[name=zone]", "UTC")
	admin.Follow("#create button")
	admin.Follow(`.tabs a[href$="/people"]`)
	admin.Fill("#add-staff [name=name]", "teacher")
	admin.Follow("#add-staff button")
	link := admin.Text("#links code")
	contains(term.t, link, term.site+"/sign-in#token=")
	term.teacher = signIn(term.newTab(), link)
	expect(term.t, "the teacher's name", term.teacher.Text("#caller"), "teacher")
}

func (term *term) enrolTheStudents() {
	teacher := term.teacher
	teacher.Follow(`.steps a[href$="/roster"]`)
	teacher.Choose("#roster [type=file]", term.path("roster.csv"))
	teacher.Follow("#roster button")
	contains(term.t, teacher.Text("#changes"), "Inés Núñez", "added")
	teacher.Follow("#import button")
	contains(term.t, teacher.Text("#outcome"), "2 added")
	teacher.Follow("#make-links button")

	const linkColumn = 4
	merge := must(csv.NewReader(bytes.NewReader(teacher.Download("#download"))).ReadAll())
	term.first = signIn(term.newTab(), merge[1][linkColumn])
	term.late = signIn(term.newTab(), merge[2][linkColumn])
	contains(term.t, term.first.Text("#assignments"), "no assignment yet")
}

func (term *term) publish() {
	teacher := term.teacher
	teacher.Follow(`.tabs a[href="/courses/ai"]`)
	teacher.Follow("#publish")
	teacher.Fill("[name=name]", "lab1")
	teacher.Choose("#files", term.path("lab.zip"))
	teacher.Await(".chosen:not(:empty)")
	teacher.Fill("[name=opens]", "2020-01-01T09:00")
	teacher.Fill("[name=due]", "2099-07-01T23:59")
	teacher.Follow("#publish .primary")
	expect(term.t, "the state", teacher.Text("#state"), "open")
	teacher.Follow(`.tabs a[href$="/preview"]`)
	contains(term.t, teacher.Text("#statement"), "four in a row")
}

// submit uploads an agent, and watches until it is graded.
func (term *term) submit(student *browser.Tab, agent string) {
	term.giveWork(student, term.path(agent))
	student.Await(".chosen:not(:empty)")
	contains(term.t, student.Text(".chosen"), "agent.py")
	student.Follow("#upload .primary")
	student.Await("#grading:not([data-live]) #mark")
}

func namesIn(archive []byte) string {
	var names []string
	for _, file := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		names = append(names, file.Name)
	}
	return strings.Join(names, " ")
}

func (term *term) submitOnTime() {
	t, student := term.t, term.first
	student.Open(term.site)
	contains(t, student.Text("#assignments"), "Connect Four", "1 Jul 2099", "not submitted")
	student.Follow("#assignments a")
	expect(
		t,
		"the image's width",
		browser.Eval[int](student, `document.querySelector("#statement img").naturalWidth`),
		200,
	)
	expect(t, "the starters", fmt.Sprint(student.Texts(`a[href*="/starters/"]`)), "[Python Java]")
	contains(t, namesIn(student.Download(`a[href$="/starters/python"]`)), "my-agent/agent.py")
	handout := namesIn(student.Download("#handout"))
	contains(t, handout, "README.md", "rack.svg", "rules.pdf", "rules/game.py")
	lacks(t, handout, "hidden.yaml")

	term.submit(student, "broken")
	contains(t, student.Text("#grading"), "0 / 60", "ZeroDivisionError")
	student.Follow(`.trail a[href$="/lab1"]`)
	term.submit(student, "better")
	points, _, _ := strings.Cut(student.Text("#mark"), " ")
	expect(t, "the change", student.Text("#change"), "+"+points)
	lacks(t, student.Text("main"), "A wide rack")

	student.Follow(`a[href*="/replays/"]`)
	student.Await(".match-page canvas")
	student.Follow(`.top a[href^="/submissions/"]`)
	contains(t, student.Text("#receipt"), "#2", "on time")
}

func (term *term) submitLate() {
	t, teacher, student := term.t, term.teacher, term.late
	due := time.Now().UTC().Truncate(time.Second).Add(time.Second)
	teacher.Follow(`.tabs a[href$="/terms"]`)
	teacher.Fill("[name=due]", due.Format("2006-01-02T15:04:05"))
	teacher.Follow("#terms .primary")
	time.Sleep(time.Until(due.Add(time.Second)))

	student.Open(term.site + lab1)
	contains(t, student.Text("#late"), "loses 10% of its points")
	term.submit(student, "late")
	contains(t, student.Text("#grading"), "10% is taken off")

	teacher.Open(term.site + lab1)
	teacher.Follow(`#students a[href*="s2"]`)
	teacher.Fill("#extend [name=due]", "2099-01-01T12:00")
	teacher.Fill("#extend [name=reason]", "illness")
	teacher.Follow("#extend button")
	student.Open(term.site + "/submissions/3")
	expect(t, "the timing after the extension", student.Text("#state"), "on time")
}

// withDoublePoints doubles what the hidden case is worth.
func withDoublePoints(hidden string) string {
	return strings.Replace(hidden, "points: 40", "points: 80", 1)
}

func (term *term) correct() {
	t, teacher := term.t, term.teacher
	teacher.Open(term.site + lab1 + "/files")
	teacher.Fill(`[name="hidden.yaml"]`, withDoublePoints(connectFourHidden))
	teacher.Follow("#edit .primary")
	teacher.Await("#apply")
	contains(t, teacher.Text("#changes"), "/ 100", "/ 140")
	teacher.Follow("#apply")

	teacher.Follow(`#students a[href*="s1"]`)
	teacher.Fill("#override [name=score]", "123,5")
	teacher.Fill("#override [name=reason]", "Oral defence")
	teacher.Follow("#override button")
	expect(t, "the mark", teacher.Text(".final"), "123.5 / 140")
}

func (term *term) release() {
	t, teacher, student := term.t, term.teacher, term.first
	student.Open(term.site)
	lacks(t, student.Text("#assignments"), "123.5")
	teacher.Follow(`.trail a[href$="/lab1"]`)
	teacher.Follow("#release button")
	expect(t, "the state", teacher.Text("#state"), "released")
	student.Open(term.site)
	contains(t, student.Text("#assignments"), "123.5 / 140", "your mark")

	teacher.Open(term.site + "/courses/ai/audit")
	contains(t, teacher.Text("#actions"), "teacher", "illness", "apply regrade", "Oral defence", "release")
	lacks(t, teacher.Text("#actions"), "ai/teacher")
}

// palestra runs a command in the term's folder, and returns what it prints.
func (term *term) palestra(args ...string) string {
	command := exec.Command(built.Palestra(term.t), args...)
	command.Dir = term.folder
	command.Env = append(os.Environ(), "PALESTRA_LOGIN=login.json", "PALESTRA_CACHE="+term.path("cache"))
	return built.Start(term.t, command).Finish(0).Out()
}

func (term *term) export(format string) string {
	teacher := term.teacher
	teacher.Open(term.site + lab1 + "/export")
	teacher.Fill("[name=format]", format)
	teacher.Follow("#export .primary")
	return string(teacher.Download("#download"))
}

func (term *term) compareGradebooks() {
	t := term.t
	for _, format := range []string{"csv", "json", "moodle", "canvas"} {
		command := append([]string{"course", "export", "ai", "lab1", "--format", format}, term.serverFlags...)
		expect(t, "the gradebook as "+format, term.export(format), term.palestra(command...))
	}

	// The second student has no override, so `palestra grade` must give their files the same mark.
	folder := connectFour()
	folder["hidden.yaml"] = withDoublePoints(connectFourHidden)
	folder.write(term.path("lab"))
	files{"s2/agent.py": playerOf("legal[-1]")}.write(term.path("class"))
	term.palestra("grade", "lab", "class", "--out", "marks")
	offline := markIn(string(must(os.ReadFile(term.path("marks/grades.csv")))), 1)
	hosted := term.export("csv")
	expect(t, "the second student's mark", markIn(hosted, 2), offline)
	expect(t, "the first student's mark", markIn(hosted, 1), "123.5 140 ok")
	contains(t, offline, " 140 ok")
}

// markIn returns the score, the most that it could be and the status in a row of a gradebook.
func markIn(gradebook string, row int) string {
	rows := must(csv.NewReader(strings.NewReader(gradebook)).ReadAll())
	var cells []string
	for i, header := range rows[0] {
		if header == "score" || header == "max_score" || header == "status" {
			cells = append(cells, rows[row][i])
		}
	}
	return strings.Join(cells, " ")
}

func (term *term) endTheTerm(admin *browser.Tab) {
	t := term.t
	admin.Open(term.site + "/courses/ai/people")
	admin.Follow(`#members a[href*="s2"]`)
	admin.Fill("#erase [name=confirm]", "s2@example.edu")
	admin.Follow("#erase button")
	lacks(t, admin.Text("#members"), "Student Two")
	term.late.Open(term.site)
	term.late.Await("#sign-in")

	admin.Follow(`.tabs a[href$="/settings"]`)
	admin.Follow("#archive button")
	term.first.Open(term.site + lab1)
	contains(t, term.first.Text("#no-upload"), "archived")

	admin.Fill("#delete [name=confirm]", "ai")
	admin.Follow("#delete button")
	contains(t, admin.Text("main"), "is deleted", "There is no course yet")
}
