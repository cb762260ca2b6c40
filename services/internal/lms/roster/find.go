package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold returns text in lower case, with no accents and no space around it.
func Fold(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

func words(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// nameKey makes "Pérez, Ana" and "ana_perez" the same.
func nameKey(name string) string {
	return strings.Join(slices.Sorted(slices.Values(words(name))), " ")
}

// SameName reports whether two names have the same words, in any order.
func SameName(a, b string) bool { return nameKey(a) == nameKey(b) }

// Index finds students by what people and file names call them.
type Index struct {
	// Each maps a key to the indexes of students. Find tries the first four in this order.
	ids         map[string][]int
	mailboxes   map[string][]int // an email without its domain
	names       map[string][]int
	runTogether map[string][]int // a name with no spaces, as Canvas writes it in file names
	teams       map[string][]int
}

// NewIndex returns an index of students, which finds their indexes in the slice.
func NewIndex(students []Student) *Index {
	return newIndex(students, func(i int) []string { return []string{students[i].Team} })
}

// Index is NewIndex for the roster's students. It knows each of a student's several groups.
func (r *Roster) Index() *Index {
	return newIndex(r.Students, func(i int) []string { return r.teams[i] })
}

func newIndex(students []Student, teamsOf func(student int) []string) *Index {
	x := &Index{
		ids:         map[string][]int{},
		mailboxes:   map[string][]int{},
		names:       map[string][]int{},
		runTogether: map[string][]int{},
		teams:       map[string][]int{},
	}
	for i, s := range students {
		add := func(to map[string][]int, key string) {
			listed := to[key]
			isListed := len(listed) > 0 && listed[len(listed)-1] == i
			if key != "" && !isListed {
				to[key] = append(to[key], i)
			}
		}
		for _, id := range []string{s.ID, s.Email, s.Login, s.Number, s.CanvasID} {
			add(x.ids, Fold(id))
		}
		mailbox, _, _ := strings.Cut(s.Email, "@")
		add(x.mailboxes, Fold(mailbox))
		add(x.names, nameKey(s.Name))
		// Canvas puts the surnames first, and which words those are is not known.
		name := words(s.Name)
		for first := range name {
			add(x.runTogether, strings.Join(slices.Concat(name[first:], name[:first]), ""))
		}
		for _, team := range teamsOf(i) {
			add(x.teams, strings.Join(words(team), ""))
		}
	}
	return x
}

// Find returns the students whom text may mean: by an identifier, the start of an
// email, or a name with its words in any order. Several students mean that text is
// ambiguous. For a team's members, use Team.
func (x *Index) Find(text string) []int {
	for _, found := range [][]int{
		x.ids[Fold(text)],
		x.mailboxes[Fold(text)],
		x.names[nameKey(text)],
		x.runTogether[strings.Join(words(text), "")],
	} {
		if found != nil {
			return found
		}
	}
	return nil
}

// Team returns the members of the team with a name.
func (x *Index) Team(name string) []int { return x.teams[strings.Join(words(name), "")] }
