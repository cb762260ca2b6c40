// Package checklist collects what `agent check` and `game check` find, and prints it.
package checklist

import (
	"fmt"
	"slices"
	"strings"
)

// The verdicts on one check.
const (
	Passed  = "ok"
	Warning = "warning" // it can be used, but this may cause trouble
	Failed  = "failed"
)

// Finding is the outcome of one check.
type Finding struct {
	// Check is one word for what was tried, such as "start".
	Check   string `json:"check"`
	Verdict string `json:"verdict"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
}

// List is all that was found. It ends at the first failure that stops the checks.
type List struct {
	OK       bool      `json:"ok"`
	Findings []Finding `json:"findings"`
	// Log is what the program or its compiler printed.
	Log string `json:"log,omitempty"`
}

// Pass notes that a check found nothing wrong.
func (l *List) Pass(check, detail string) {
	l.add(Finding{Check: check, Verdict: Passed, Detail: detail})
}

// Warn notes something that is allowed, but is probably a mistake.
func (l *List) Warn(check, detail, fix string) {
	l.add(Finding{Check: check, Verdict: Warning, Detail: detail, Fix: fix})
}

// Fail notes something that must be fixed.
func (l *List) Fail(check, detail, fix string) {
	l.add(Finding{Check: check, Verdict: Failed, Detail: detail, Fix: fix})
}

// add keeps one finding for each check: the first of those with the worst verdict.
func (l *List) add(f Finding) {
	i := slices.IndexFunc(l.Findings, func(other Finding) bool { return other.Check == f.Check })
	switch {
	case i < 0:
		l.Findings = append(l.Findings, f)
	case severity(f.Verdict) > severity(l.Findings[i].Verdict):
		l.Findings[i] = f
	}
	l.OK = !slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.Verdict == Failed })
}

func severity(verdict string) int { return slices.Index([]string{Passed, Warning, Failed}, verdict) }

// Text returns the list for a terminal. It ends with the line ready if nothing failed, and with
// the log if something did.
func (l *List) Text(ready string) string {
	const margin, logLines = "\n                    ", 25
	var out strings.Builder
	for _, f := range l.Findings {
		text := f.Detail
		if f.Fix != "" {
			text += "\nFix: " + f.Fix
		}
		fmt.Fprintf(&out, "%-8s %-10s %s\n", f.Verdict, f.Check, strings.ReplaceAll(text, "\n", margin))
	}
	if l.OK {
		return out.String() + "\n" + ready + "\n"
	}
	if log := strings.TrimRight(l.Log, "\n"); log != "" {
		lines := strings.Split(log, "\n")
		if len(lines) > 2*logLines {
			lines = slices.Concat(lines[:logLines], []string{"…"}, lines[len(lines)-logLines:])
		}
		out.WriteString("\nIt printed:\n  " + strings.Join(lines, "\n  ") + "\n")
	}
	return out.String()
}
