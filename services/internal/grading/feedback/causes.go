package feedback

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
)

// A cause is shared by many if a fifth of the submissions have it, or ten do. One is never many.
const (
	sharedFraction = 5
	sharedCount    = 10

	maxSharedCauses = 3
	maxCauseBytes   = 300
)

// Causes counts why the submissions of a class failed. The zero value is ready to use.
type Causes struct {
	submissions int
	byKind      map[string]*failure
}

// failure is a kind of failure, with its first example.
type failure struct {
	Status, Cause string
	Count         int
}

// Count adds a submission that has a report. It counts once for each kind of failure in it.
func (c *Causes) Count(r grading.Report) {
	var failures []failure
	if r.Problem != nil {
		failures = append(failures, failure{Status: r.Problem.Status, Cause: r.Problem.Cause})
	}
	for _, scored := range r.Cases {
		for _, m := range scored.Matches {
			if m.Status != referee.StatusOK {
				failures = append(failures, failure{Status: m.Status, Cause: m.Cause})
			}
		}
	}
	c.add(failures...)
}

// CountUngraded adds a submission that has no report, with its status and the reason.
func (c *Causes) CountUngraded(status, cause string) { c.add(failure{Status: status, Cause: cause}) }

func (c *Causes) add(failures ...failure) {
	if c.byKind == nil {
		c.byKind = map[string]*failure{}
	}
	c.submissions++
	counted := map[string]bool{}
	for _, f := range failures {
		f.Cause, _, _ = strings.Cut(f.Cause, "\n")
		kind := f.kind()
		if counted[kind] {
			continue
		}
		counted[kind] = true
		if c.byKind[kind] == nil {
			c.byKind[kind] = &f
		}
		c.byKind[kind].Count++
	}
}

var (
	// beforeMessage matches all that comes before the words of a program or of a compiler.
	beforeMessage = regexp.MustCompile(`^.*?(its last output was: |\berror: |\.go:\d+:\d+: |could not be played: )`)
	digits        = regexp.MustCompile(`[0-9]+`)
)

// kind is the same for failures that differ only in where and when they came: in their files, their
// matches and their numbers. A missing package is one kind, whether it stops a start or a move.
func (f failure) kind() string {
	if prefix := beforeMessage.FindString(f.Cause); prefix != "" {
		return digits.ReplaceAllString(f.Cause[len(prefix):], "")
	}
	return f.Status + " " + digits.ReplaceAllString(f.Cause, "")
}

// commonestFirst returns the kinds of failure.
func (c *Causes) commonestFirst() []*failure {
	return slices.SortedFunc(maps.Values(c.byKind), func(a, b *failure) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Status, b.Status), cmp.Compare(a.Cause, b.Cause))
	})
}

// Shared returns a line for each cause that many submissions have, the commonest first. Staff should
// read these before anything else, since such a cause often lies in the machine or the assignment.
func (c *Causes) Shared() (lines []string) {
	for _, f := range c.commonestFirst() {
		many := f.Count >= sharedCount || f.Count > 1 && f.Count*sharedFraction >= c.submissions
		if !many || len(lines) == maxSharedCauses {
			break
		}
		lines = append(lines, fmt.Sprintf("%d of %d submissions fail in the same way, so check the machine and the "+
			"assignment before you release marks. The cause (%s): %s",
			f.Count, c.submissions, Meaning(f.Status), plain.Line(f.Cause, maxCauseBytes)))
	}
	return lines
}
