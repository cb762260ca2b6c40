package pages_test

import (
	"maps"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"time"

	"github.com/palestra-arena/palestra/internal/testkit/built"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

// withLab returns a server with no worker, whose course ai has the assignment lab1.
func withLab(t *testing.T) (*server, class) {
	t.Parallel()
	s := start(t, idle)
	c := s.enrol("ai", smallRoster)
	s.publish("lab1", &coursev1.Terms{}, files{"assignment.yaml": mapping})
	return s, c
}

// linkIn returns the address of the link with an id.
func linkIn(page answer, id string) string {
	return regexp.MustCompile(`id="` + id + `" href="([^"]*)"`).FindStringSubmatch(page.body)[1]
}

func TestAFormThatIsSentTwiceActsOnce(t *testing.T) {
	s, c := withLab(t)
	const replace = "/courses/ai/student?id=s1@example.edu&do=link"
	before := len(s.actions())
	first := s.post(c.staff, replace, fields{"once": "shown once"})
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() {
			expect(t, "a repeat", s.post(c.staff, replace, fields{"once": "shown once"}).location, first.location)
		})
	}
	clicks.Wait()
	expect(t, "actions", len(s.actions()), before+1)

	token := regexp.MustCompile(`#token=([\w.~+/=-]+)`).FindStringSubmatch(s.get(c.staff, first.location).text())[1]
	expect(t, "the link that is shown", s.get(token, "/courses/ai").status, http.StatusOK)
	lacks(t, s.get(s.FirstToken, first.location).text(), token)

	s.send(c.staff, replace, fields{"once": "shown again"})
	expect(t, "actions after the form was shown again", len(s.actions()), before+2)
	contains(t, s.get(token, "/courses/ai").location, "/sign-in")
}

func publishForm(more fields) fields {
	form := fields{"name": "lab2", "zone": "Europe/Madrid", "due": "2099-03-01T23:59", "counts": "best"}
	maps.Copy(form, more)
	return form
}

func TestAMistakeInAnAssignmentIsShownAtItsLine(t *testing.T) {
	s, c := withLab(t)
	wrong := strings.Replace(mapping, "steps: 3", "stepz: <b>3</b>", 1)
	page := s.post(c.staff, "/courses/ai/publish?do=publish", publishForm(fields{"@lab/assignment.yaml": wrong}))
	expect(t, "the status", page.status, http.StatusBadRequest)
	contains(t, page.text(), "assignment.yaml:4")
	contains(t, page.body, `<li value="4" class="wrong">stepz: &lt;b&gt;3&lt;/b&gt;</li>`)
	contains(t, page.body, `value="lab2"`, `value="2099-03-01T23:59"`, `value="best" selected`)
}

func TestAnAssignmentsFolderIsFoundHoweverItIsPacked(t *testing.T) {
	s, c := withLab(t)
	zipped := func(f files) fields { return fields{"@lab.ZIP": string(f.zip())} }
	cases := []struct {
		name   string
		upload fields
		want   string
	}{
		{"bare", fields{"@assignment.yaml": mapping}, "is published"},
		{"folder", fields{"@term/lab/assignment.yaml": mapping, "@term/notes.txt": "x"}, "is published"},
		{"mac", zipped(files{"lab/assignment.yaml": mapping, "__MACOSX/assignment.yaml": "x"}), "is published"},
		{"notepad", fields{"@assignment.yaml": "\ufeff" + strings.ReplaceAll(mapping, "\n", "\r\n")}, "is published"},
		{"lab1", fields{"@assignment.yaml": mapping}, "an assignment called lab1 already"},
		{"nothing", nil, "Choose the assignment's folder"},
		{"agent", fields{"@agent.py": mapper}, "no assignment.yaml among these files"},
		{"outside", fields{"@../assignment.yaml": mapping}, "no assignment.yaml among these files"},
		{"two", zipped(files{"a/assignment.yaml": mapping, "b/assignment.yaml": mapping}), "choose only one"},
		{"cut", fields{"@lab.zip": string(files{"assignment.yaml": mapping}.zip()[:60])}, "not a whole zip file"},
	}
	for _, each := range cases {
		form := publishForm(each.upload)
		form["name"] = each.name
		page := s.post(c.staff, "/courses/ai/publish?do=publish", form)
		if page.location != "" {
			page = s.get(c.staff, page.location)
		}
		contains(t, page.text(), each.want)
	}
}

func TestEveryTemplateCanBePublishedAsItIs(t *testing.T) {
	s, c := withLab(t)
	offered := regexp.MustCompile(`\?template=([\w-]+)`).
		FindAllStringSubmatch(s.get(c.staff, "/courses/ai/publish").body, -1)
	if len(offered) == 0 {
		t.Fatal("no template is offered")
	}
	for _, template := range offered {
		address := "/courses/ai/publish" + template[0] + "&do=publish"
		contains(t, s.send(c.staff, address, publishForm(fields{"name": template[1]})).text(), "is published")
	}
}

func TestNothingIsRemovedWithoutItsName(t *testing.T) {
	s, _ := withLab(t)
	before := s.state()
	for _, address := range []string{
		lab1 + "/terms?do=delete", "/courses/ai/settings?do=delete", "/courses/ai/student?id=s1@example.edu&do=erase",
	} {
		contains(t, s.post(s.FirstToken, address, fields{"confirm": "yes"}).text(), "Nothing was removed")
	}
	expect(t, "the course", s.state(), before)
}

func TestTheUploadFormTellsOfLatenessAndRefusalsBeforehand(t *testing.T) {
	s, c := withLab(t)
	student := c.students[0]
	const offered = `id="upload"`
	lacks(t, s.get(student, lab1).body, `id="late"`)

	empty := s.post(student, lab1, nil)
	contains(t, empty.body, offered, "Choose your agent&#39;s files")

	s.publish("lab1", &coursev1.Terms{Due: fromNow(-30 * time.Hour), PerDay: new(uint32(1))}, nil)
	contains(t, s.get(student, lab1).text(), "An upload now is late by 30 hours", "loses 20% of its points")
	s.send(student, lab1, fields{"@agent.py": mapper})
	spent := s.get(student, lab1)
	lacks(t, spent.body, offered)
	contains(t, spent.text(), "1 submission a day")

	// The second student's page was opened before the assignment closed.
	s.publish("lab1", &coursev1.Terms{Due: fromNow(-30 * time.Hour), Closes: fromNow(-time.Hour)}, nil)
	closed := s.post(c.students[1], lab1, fields{"@agent.py": mapper})
	expect(t, "the status", closed.status, http.StatusConflict)
	contains(t, closed.text(), "Mapping", "closed on")
	lacks(t, closed.body, offered, "Conflict")
}

func TestALostSessionSaysThatTheUploadWasNotTaken(t *testing.T) {
	s, c := withLab(t)
	s.send(c.staff, "/courses/ai/student?id=s1@example.edu&do=revoke", nil)
	sent := s.post(c.students[0], lab1, fields{"@agent.py": mapper, "@weights.txt": strings.Repeat("1", 4<<20)})
	page := s.get("", sent.location)
	contains(t, page.text(), "your upload was not taken")
	contains(t, page.body, `name="next" value="`+lab1+`"`)
}

func TestAnExportIsReadyForExcelAndSaysWhatCanvasWillMiss(t *testing.T) {
	s, c := withLab(t)
	s.send(c.staff, lab1+"?student=s1@example.edu&do=override", fields{"score": "7", "reason": "Oral defence"})
	page := s.send(c.staff, lab1+"/export?do=export", fields{"format": "csv"})
	book := s.get(c.staff, linkIn(page, "download")).body
	expect(t, "it begins with a byte order mark", strings.HasPrefix(book, "\ufeff"), true)
	contains(t, book, "Inés Núñez")

	canvas := s.send(c.staff, lab1+"/export?do=export", fields{"format": "canvas"})
	contains(t, canvas.text(), "no id that Canvas knows")
}

func TestStaffSeeAnAssignmentAsAStudentDoes(t *testing.T) {
	s, c := withLab(t)
	s.submit(c.students[0], mapper)
	s.send(c.staff, lab1+"?student=s1@example.edu&do=override", fields{"score": "7,5", "reason": "Oral defence"})
	taskOf := func(page answer) string {
		_, task, _ := strings.Cut(oneSpace(page.text()), "Lateness costs")
		return task
	}
	preview := func() string { return taskOf(s.get(c.staff, lab1+"/preview?student=s1@example.edu")) }
	// The submission's state changes once, when the queue finds that there is no worker.
	built.Eventually(t, "the submission to wait for a worker", func() bool {
		return strings.Contains(preview(), "waiting for a worker")
	})
	expect(t, "before the release", preview(), taskOf(s.get(c.students[0], lab1)))
	lacks(t, preview(), "7.5")
	s.send(c.staff, lab1+"?do=release", nil)
	expect(t, "after the release", preview(), taskOf(s.get(c.students[0], lab1)))
	contains(t, preview(), "7.5 / 10", "Oral defence")
}
