package agentcheck

import (
	"fmt"
	"slices"
	"strings"
)

// The verdicts on one check.
const (
	Passed  = "ok"
	Warning = "warning" // it can play, but this may cost it
	Failed  = "failed"
)

// Finding is the outcome of one check.
type Finding struct {
	// Check is files, start, actions, stdout, rejection, speed or end.
	Check   string `json:"check"`
	Verdict string `json:"verdict"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
}

// Report is all that was found. It ends at the first failure that stops the check.
type Report struct {
	Agent    string    `json:"agent"`
	Game     string    `json:"game,omitempty"`
	OK       bool      `json:"ok"`
	Findings []Finding `json:"findings"`
	// Log is what the agent or its compiler printed.
	Log string `json:"log,omitempty"`
}

func (r *Report) pass(check, detail string) {
	r.add(Finding{Check: check, Verdict: Passed, Detail: detail})
}

func (r *Report) warn(check, detail, fix string) {
	r.add(Finding{Check: check, Verdict: Warning, Detail: detail, Fix: fix})
}

func (r *Report) fail(check, detail, fix string) {
	r.add(Finding{Check: check, Verdict: Failed, Detail: detail, Fix: fix})
}

// add keeps one finding for each check: the first of those with the worst verdict.
func (r *Report) add(f Finding) {
	i := slices.IndexFunc(r.Findings, func(other Finding) bool { return other.Check == f.Check })
	switch {
	case i < 0:
		r.Findings = append(r.Findings, f)
	case severity(f.Verdict) > severity(r.Findings[i].Verdict):
		r.Findings[i] = f
	}
	r.OK = !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Verdict == Failed })
}

func severity(verdict string) int { return slices.Index([]string{Passed, Warning, Failed}, verdict) }

// String returns the report for a terminal.
func (r *Report) String() string {
	const margin, logLines = "\n                    ", 25
	var out strings.Builder
	for _, f := range r.Findings {
		text := f.Detail
		if f.Fix != "" {
			text += "\nFix: " + f.Fix
		}
		fmt.Fprintf(&out, "%-8s %-10s %s\n", f.Verdict, f.Check, strings.ReplaceAll(text, "\n", margin))
	}
	if r.OK {
		return out.String() + fmt.Sprintf("\n%s is ready to play %s.\n", r.Agent, r.Game)
	}
	if log := strings.TrimRight(r.Log, "\n"); log != "" {
		lines := strings.Split(log, "\n")
		if len(lines) > 2*logLines {
			lines = slices.Concat(lines[:logLines], []string{"…"}, lines[len(lines)-logLines:])
		}
		out.WriteString("\nIt printed:\n  " + strings.Join(lines, "\n  ") + "\n")
	}
	return out.String()
}
