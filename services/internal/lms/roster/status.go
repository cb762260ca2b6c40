package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Submission is what the Status column of Moodle's worksheet says of a student's work.
type Submission struct {
	// Draft is set if the student uploaded files but never pressed Submit.
	Draft bool
	// Late is Moodle's words for the lateness, such as "3 days 2 hours late", or empty.
	Late string
	// LateBy is that length of time. It is 0 if the words are in an unknown language.
	LateBy time.Duration
}

// Submission returns the status of the student with an index. Only a worksheet has any.
func (r *Roster) Submission(student int) (s Submission) {
	if r.Kind != Worksheet {
		return s
	}
	// Moodle joins its remarks with dashes: "Submitted for grading - 2 hours late - Graded".
	status := strings.Join(strings.Fields(r.cell(r.Row(student), Status)), " ")
	for _, remark := range remarkSeparator.Split(status, -1) {
		key := headerKey(remark)
		switch {
		case strings.HasPrefix(key, "draft"), strings.HasPrefix(key, "borrador"):
			s.Draft = true
		case strings.Contains(remark, ":"):
			// This is "Assignment is overdue by: 2 days", or the date of an extension.
		case strings.ContainsAny(remark, "0123456789"):
			s.Late = remark
			s.LateBy = parseLateness(key)
		}
	}
	return s
}

// remarkSeparator allows for the longer dash that an editor may put in.
var remarkSeparator = regexp.MustCompile(` \p{Pd} `)

// lateness matches one or two numbers with their units, and then the word for late.
var lateness = regexp.MustCompile(`^(\d{1,4}) (\pL+)(?: (\d{1,4}) (\pL+))? (?:late|despues|tarde|de retraso)$`)

// parseLateness returns the length in a remark as headerKey gives it, or 0.
func parseLateness(remark string) time.Duration {
	match := lateness.FindStringSubmatch(remark)
	if match == nil {
		return 0
	}
	var total time.Duration
	for pair := range slices.Chunk(match[1:], 2) {
		if pair[0] == "" {
			break
		}
		count, _ := strconv.Atoi(pair[0]) // the pattern allows only digits
		unit := unitOf(pair[1])
		if unit == 0 || time.Duration(count) > 100*year/unit {
			return 0
		}
		total += time.Duration(count) * unit
	}
	// Moodle shows two units and drops the rest. "2 days" is anything up to 2 days and 59
	// minutes, so a third day has begun.
	if total >= time.Hour {
		total += time.Second
	}
	return total
}

const (
	day  = 24 * time.Hour
	year = 365 * day
)

func unitOf(word string) time.Duration {
	switch strings.TrimSuffix(word, "s") {
	case "year", "ano":
		return year
	case "day", "dia":
		return day
	case "hour", "hora":
		return time.Hour
	case "min", "minute", "minuto":
		return time.Minute
	case "sec", "second", "seg", "segundo":
		return time.Second
	}
	return 0
}
