package pages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
)

// largeRoster has teams of four, and its last two students have one name.
func largeRoster(size int) string {
	var roster strings.Builder
	roster.WriteString("name,email,team\n")
	for i := range size {
		name := fmt.Sprint("Student ", i)
		if i >= size-2 {
			name = "José García"
		}
		fmt.Fprintf(&roster, "%s,s%d@example.edu,Team %d\n", name, i, i/4)
	}
	return roster.String()
}

func TestAClassOfTwoThousandCanBeSearchedAndSorted(t *testing.T) {
	t.Parallel()
	tab := chromium.Tab(t)
	s := start(t, idle)
	c := s.enrol("ai", largeRoster(2000))
	s.publish("lab1", &coursev1.Terms{Teams: new(true)}, files{"assignment.yaml": mapping})
	for student, score := range map[string]string{"s1500": "10", "s700": "9", "s1999": "2.5"} {
		form := fields{"score": score, "reason": "Oral defence"}
		s.send(c.staff, lab1+"?do=override&student="+student+"@example.edu", form)
	}
	signIn(tab, s.url+"/sign-in#token="+c.staff).Open(s.url + lab1)
	const rows = "#students tbody tr"
	expect(t, "rows that are laid out", len(tab.Texts(rows)), 100)

	const byMark = "#students th.number button"
	tab.Click(byMark)
	tab.Click(byMark)
	expect(t, "the best marks", fmt.Sprint(tab.Texts(rows + " .number")[:4]), "[10 9 2.5 none]")

	tab.Fill(".table-tools input", "garcia jose")
	namesakes := tab.Texts(rows)
	expect(t, "students found", len(namesakes), 2)
	contains(t, strings.Join(namesakes, " "), "s1998@example.edu", "s1999@example.edu", "Team 499")

	tab.Fill(".table-tools input", "")
	tab.Click(".table-more")
	expect(t, "all rows", len(tab.Texts(rows)), 2000)
}

// BenchmarkALargeClass compares the class page and the export for 2,000 students with those for 200.
// Each student has ten graded submissions.
func BenchmarkALargeClass(b *testing.B) {
	small, large := newGradedClass(b, 200), newGradedClass(b, 2000)
	for b.Loop() {
		small.visit()
		large.visit()
	}
	b.ReportMetric(large.page.Seconds()/float64(b.N), "page-s")
	b.ReportMetric(large.export.Seconds()/float64(b.N), "export-s")
	b.ReportMetric(float64(large.page)/float64(small.page), "page-2000/200")
	b.ReportMetric(float64(large.export)/float64(small.export), "export-2000/200")
}

// gradedClass adds up the time that a teacher waits for a class's pages.
type gradedClass struct {
	*server
	staff        string
	page, export time.Duration
}

func newGradedClass(b *testing.B, size int) *gradedClass {
	s := start(b, grading)
	c := s.enrol("ai", largeRoster(size))
	s.publish("lab1", &coursev1.Terms{}, files{"assignment.yaml": mapping})
	for version := range 10 {
		for _, token := range c.students {
			s.submit(token, fmt.Sprintln(mapper, "\n# version", version))
		}
		s.awaitMarks()
	}
	return &gradedClass{server: s, staff: c.staff}
}

func (c *gradedClass) visit() {
	began := time.Now()
	expect(c.t, "the status", c.get(c.staff, lab1).status, http.StatusOK)
	c.page += time.Since(began)

	began = time.Now()
	offer := c.send(c.staff, lab1+"/export?do=export", fields{"format": "csv"})
	contains(c.t, c.get(c.staff, linkIn(offer, "download")).body, "José García")
	c.export += time.Since(began)
}
