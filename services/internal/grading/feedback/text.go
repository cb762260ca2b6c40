package feedback

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
)

// logLines is how much of a log is shown as text. The page has the rest.
const logLines = 20

// Text returns a report as a terminal shows it.
func Text(r grading.Report, audience grading.Audience) string {
	if r.NoMark {
		return fmt.Sprintf("%s\n%s: no mark\n", ungradedText(r), r.Assignment)
	}
	r = r.For(audience)
	var text strings.Builder
	text.WriteString(problemText(r.Problem))
	for _, c := range r.Cases {
		fmt.Fprintf(&text, "%s: %g of %g\n%s", c.Name, c.Score, c.MaxScore, indent(caseText(c), "  "))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "Note: %s\n", note)
	}
	for _, a := range r.Adjustments {
		fmt.Fprintln(&text, describeAdjustment(a))
	}
	fmt.Fprintf(&text, "%s: %g of %g", r.Assignment, r.Score, r.MaxScore)
	if r.Withheld {
		text.WriteString(" on the visible cases")
	}
	return text.String() + "\n"
}

// Comment returns a report as one line, for beside the mark in a gradebook.
func Comment(r grading.Report, audience grading.Audience) string {
	r = r.For(audience)
	var parts []string
	if r.Problem != nil {
		parts = append(parts, "No match was played: "+r.Problem.Cause)
	} else {
		for _, c := range r.Cases {
			parts = append(parts, fmt.Sprintf("%s: %g of %g", c.Name, c.Score, c.MaxScore))
		}
	}
	for _, a := range r.Adjustments {
		parts = append(parts, describeAdjustment(a))
	}
	return strings.Join(parts, ". ")
}

// ungradedText says why a report has no mark.
func ungradedText(r grading.Report) string {
	return "The submission could not be graded: " + r.Problem.Cause
}

func problemText(p *grading.Problem) string {
	if p == nil {
		return ""
	}
	// A compiler's first error is the one to read, so this shows the start of the log.
	lines := strings.Split(strings.TrimSpace(p.Log), "\n")
	start := strings.Join(lines[:min(len(lines), 2*logLines)], "\n")
	return fmt.Sprintf("No match was played (%s): %s\n%s", p.Status, p.Cause, indent(start, "  | "))
}

func caseText(c grading.Case) string {
	var text strings.Builder
	logShown := false
	for _, m := range c.Matches {
		fmt.Fprintf(&text, "%s: %s %g", m.Title, metricWords(c.Metric), m.Value)
		switch {
		case m.Status != referee.StatusOK:
			fmt.Fprintf(&text, " (%s: %s)", m.Status, m.Cause)
		case m.Missed != "":
			fmt.Fprintf(&text, " (missed its target: %s)", m.Missed)
		case m.Outcome != "":
			fmt.Fprintf(&text, " (%s)", m.Outcome)
		}
		text.WriteString("\n")
		if m.Deaths != "" {
			fmt.Fprintf(&text, "  deaths: %s\n", m.Deaths)
		}
		if m.Log != "" && !logShown {
			lines := strings.Split(m.Log, "\n")
			text.WriteString(indent(strings.Join(lines[max(0, len(lines)-logLines):], "\n"), "  | "))
			logShown = true
		}
	}
	return text.String() + indent(explanation(c), "")
}

// Trouble returns the cause of a report's status, for staff, or nothing if it is "ok".
func Trouble(r grading.Report) string {
	if r.Problem != nil {
		return r.Problem.Cause
	}
	for _, c := range r.Cases {
		for _, m := range c.Matches {
			if m.Status != referee.StatusOK {
				return c.Name + ": " + m.Cause
			}
		}
	}
	return ""
}

// indent begins each line with a prefix, and ends each with a newline.
func indent(text, prefix string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(prefix + strings.TrimSuffix(line, "\n") + "\n")
	}
	return indented.String()
}
