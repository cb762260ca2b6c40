package course_test

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/built"
)

// campus is a folder in which people run the real program.
type campus struct {
	t               testing.TB
	program, folder string

	server       *exec.Cmd
	address, web string
}

func newCampus(t testing.TB) *campus {
	if testing.Short() {
		t.Skip("it runs the program in other processes")
	}
	needSandbox(t)
	c := &campus{t: t, program: built.Palestra(t), folder: t.TempDir()}
	t.Cleanup(c.kill)
	return c
}

// command runs as someone with a login of their own.
func (c *campus) command(who string, args ...string) *exec.Cmd {
	cmd := exec.Command(c.program, args...)
	cmd.Dir = c.folder
	cmd.Env = append(
		os.Environ(),
		"PALESTRA_TOKEN=",
		"PALESTRA_LOGIN="+who+".json",
		"PALESTRA_CACHE="+filepath.Join(c.folder, "cache"),
	)
	return cmd
}

func (c *campus) run(who string, args ...string) string {
	c.t.Helper()
	cmd, complaints := c.command(who, args...), new(bytes.Buffer)
	cmd.Stderr = complaints
	output, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("palestra %s: %v\n%s", strings.Join(args, " "), err, complaints)
	}
	return string(output)
}

func (c *campus) write(name, text string) {
	path := filepath.Join(c.folder, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))
	must(0, os.WriteFile(path, []byte(text), 0o644))
}

// serve starts a server on a data folder.
func (c *campus) serve(data string) {
	c.server = c.command("nobody", "serve", "--data", data, "--listen", "127.0.0.1:0", "--in-process", "--cores", "2")
	said := bufio.NewReader(must(c.server.StderrPipe()))
	must(0, c.server.Start())
	serving := regexp.MustCompile(`referee at (\S+), pages at (\S+)`)
	for {
		if found := serving.FindStringSubmatch(must(said.ReadString('\n'))); found != nil {
			c.address, c.web = found[1], found[2]
			go func() { _, _ = io.Copy(io.Discard, said) }()
			return
		}
	}
}

func (c *campus) kill() {
	if c.server != nil {
		_ = c.server.Process.Kill()
		_ = c.server.Wait() // which reports the kill
		c.server = nil
	}
}

func signIn(t *testing.T, link string) *browser.Tab {
	tab := chromium.Tab(t)
	tab.Open(link)
	tab.Click("#sign-in.linked button")
	tab.Await("#assignments")
	return tab
}

func TestATerm(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.serve("data")
	teacher := func(args ...string) string {
		t.Helper()
		return c.run("teacher", append([]string{"course"}, args...)...)
	}

	c.run("admin", "course", "create", "ai", "--zone", "Europe/Madrid", "--data", "data")
	staffToken := strings.TrimSpace(c.run("admin", "course", "staff", "ai", "teacher", "--data", "data"))
	c.run("teacher", "login", c.address, "--token", staffToken)
	c.write("roster.csv", roster)
	contains(t, teacher("roster", "ai", "roster.csv"), "Added 3 students")
	const token, link = 3, 4
	merge := must(csv.NewReader(strings.NewReader(teacher("tokens", "ai", "--web", c.web))).ReadAll())
	c.write("lab/assignment.yaml", lab)
	c.write("lab/hidden.yaml", hiddenLab)
	contains(
		t,
		teacher("publish", "ai", "lab1", "lab", "--opens", "2020-01-01", "--due", "2099-07-01 23:59"),
		"2099-07-01 23:59:00 CEST",
		"10% a day",
	)

	// The first student is on time, from a terminal.
	c.write("bot/agent.py", player)
	c.run("one", "login", c.address, "--token", merge[1][token])
	feedback := c.run("one", "submit", "bot")
	contains(t, feedback, "Submission 1 to lab1", "on time", "SHA-256", "Mapping: 10 of 10 on the visible cases")
	lacks(t, feedback, "Unseen")

	// The due time comes. The second is late in a browser, and the third in a terminal.
	due := time.Now().Add(time.Second)
	teacher("publish", "ai", "lab1", "--due", due.Format(time.RFC3339))
	until(func() bool { return time.Since(due) > time.Second })
	student := signIn(t, merge[2][link])
	student.Click("#assignments a")
	student.Await("#upload")
	browser.Eval[any](
		student,
		fmt.Sprintf(
			`{ const chosen = new DataTransfer(); chosen.items.add(new File([%q], "agent.py")); files.files = chosen.files }; true`,
			player,
		),
	)
	student.Click("#upload button")
	contains(t, student.Text("#receipt"), "#2", "late by")
	expect(t, "the late mark", student.Text("#mark"), "9 / 10")
	student.Until(`!document.querySelector("[data-live]")`)
	student.Click(`a[href*="/replays/"]`)
	student.Await(".match-page")
	c.run("three", "login", c.address, "--token", merge[3][link])
	contains(t, c.run("three", "submit", "bot"), "late by", "10% is taken off", "9 of 10")

	teacher("extend", "ai", "lab1", "s2@example.edu", "2099-01-01", "--reason", "illness")
	marks := func() string {
		return regexp.MustCompile(` +`).ReplaceAllString(teacher("marks", "ai", "lab1", "--wait"), " ")
	}
	contains(t, marks(), "One 30 / 30", "Two 30 / 30", "Three 27 / 30")

	c.write("lab/hidden.yaml", strings.ReplaceAll(hiddenLab, " 20", " 40"))
	contains(t, teacher("regrade", "ai", "lab1", "lab"), "27 / 30", "45 / 50", "changes 3 of 3 marks")
	contains(t, marks(), "Three 27 / 30")
	teacher("regrade", "ai", "lab1", "--apply")
	teacher("override", "ai", "lab1", "Student One", "48,5", "--reason", "No comments")
	contains(t, marks(), "One 48.5 / 50", "Two 50 / 50", "Three 45 / 50")

	lacks(t, c.run("one", "course", "history", "ai", "lab1"), "48.5")
	teacher("release", "ai", "lab1")
	contains(t, c.run("one", "course", "history", "ai", "lab1"), "Mark: 48.5 / 50")
	student.Open(c.web + "/courses/ai/assignments/lab1")
	expect(t, "the released mark", student.Text(".final"), "50 / 50")

	staff := signIn(t, c.web+"/sign-in#token="+staffToken)
	contains(t, staff.Text("#assignments"), "3 of 3")
	staff.Click("#assignments a")
	contains(t, staff.Text("#students"), "48.5", "Overridden: No comments", "<b>Student</b> Three")
	staff.Click("#students a")
	expect(t, "the student's page", staff.Text(".final"), "48.5 / 50")
	contains(t, teacher("audit", "ai"), "ai/teacher", "illness", "apply regrade", "No comments", "release")

	c.write(
		"worksheet.csv",
		"Identifier,Full name,Email address,Status,Grade,Maximum Grade\nParticipant 7,Student Two,s2@example.edu,,,10.00\n",
	)
	gradebooks := func(where ...string) (all string) {
		for _, format := range []string{"csv", "json", "moodle", "canvas", "moodle-worksheet --roster worksheet.csv"} {
			all += teacher(append(strings.Fields("export ai lab1 --format "+format), where...)...)
		}
		return all
	}
	before := gradebooks()
	contains(
		t,
		before,
		"Student One,48.5,50,ok",
		`"score": 45`,
		"s2@example.edu,50,",
		"Participant 7,Student Two,s2@example.edu,,10,",
	)
	c.run("admin", "backup", "copy", "--data", "data")
	c.kill()
	must(0, os.RemoveAll(filepath.Join(c.folder, "data")))
	c.serve("copy")
	expect(t, "the restored gradebooks", gradebooks("--server", c.address, "--token", staffToken), before)
	student.Open(c.web + "/submissions/2")
	student.Click(`a[href*="/replays/"]`)
	student.Await(".match-page")
}
