package pages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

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

// BenchmarkClassPage serves the staff's pages of a class in which every student has a graded submission.
func BenchmarkClassPage(b *testing.B) {
	for _, size := range []int{200, 2000} {
		s := start(b, grading)
		c := s.enrol("ai", largeRoster(size))
		s.publish("lab1", &coursev1.Terms{}, files{"assignment.yaml": mapping})
		for _, token := range c.students {
			s.submit(token, mapper)
		}
		s.awaitMarks()
		for name, path := range map[string]string{"class": lab1, "course": "/courses/ai"} {
			b.Run(fmt.Sprint(name, "-", size), func(b *testing.B) {
				for b.Loop() {
					expect(b, "the status", s.get(c.staff, path).status, http.StatusOK)
				}
			})
		}
	}
}
