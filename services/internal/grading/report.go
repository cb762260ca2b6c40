package grading

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
)

// ReportVersion is the newest version of a stored report, and the one written.
const ReportVersion = 1

// The statuses that grading adds to those of a seat.
const (
	StatusRejected   = "rejected"    // its language or its files are not those asked for
	StatusOverBudget = "over_budget" // its time was spent before this match
)

// Report is a submission's points and the reasons for them. It is stored as JSON. The
// report that Grade returns is for staff: a student gets only what For returns.
type Report struct {
	Version    int    `json:"version"`
	Assignment string `json:"assignment"`
	Game       string `json:"game"`
	Language   string `json:"language,omitempty"`
	Sandbox    string `json:"sandbox,omitempty"`

	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Status is "ok", or that of the first failure.
	Status string `json:"status"`
	// Problem is set if the submission could not be played at all.
	Problem *Problem `json:"problem,omitempty"`
	// Notes say what was done to the files, such as leaving some out.
	Notes       []string     `json:"notes,omitempty"`
	Cases       []Case       `json:"cases"`
	Adjustments []Adjustment `json:"adjustments,omitempty"`
	// Withheld is whether hidden cases were left out of this view.
	Withheld bool `json:"withheld,omitempty"`
	// NoMark is set by Ungraded. The score is then not a mark, and must not be shown as one.
	NoMark bool `json:"-"`
}

// Problem is a failure that comes before any match, so it reveals nothing of a hidden case.
type Problem struct {
	Status string `json:"status"`
	Cause  string `json:"cause"`
	Log    string `json:"log,omitempty"`
}

// Case is how one case went.
type Case struct {
	Name     string  `json:"name"`
	Hidden   bool    `json:"hidden,omitempty"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Explanation says how the matches led to the score.
	Explanation string   `json:"explanation,omitempty"`
	Metric      string   `json:"metric,omitempty"`
	Mean        float64  `json:"mean,omitempty"`
	Reference   *float64 `json:"reference,omitempty"` // the reference agent's mean
	Matches     []Match  `json:"matches,omitempty"`
}

// Match is how one match went for the submission.
type Match struct {
	Title   string  `json:"title"`
	Status  string  `json:"status"`
	Cause   string  `json:"cause,omitempty"`
	Log     string  `json:"log,omitempty"` // of a failure
	Outcome string  `json:"outcome,omitempty"`
	Missed  string  `json:"missed,omitempty"` // how it fell short of its target
	Deaths  string  `json:"deaths,omitempty"` // their tally by cause, in words
	Value   float64 `json:"value"`
	Steps   uint32  `json:"steps"`
	Seconds float64 `json:"think_seconds"`
	// NeverMoved is whether the submission failed before its first move.
	NeverMoved bool `json:"never_moved,omitempty"`
	// Key names its record in the Store, if it was played.
	Key string `json:"key,omitempty"`
	// Replay is whether it is one of those that the case should show.
	Replay bool `json:"replay,omitempty"`
}

// Adjustment is a change to a mark by the teacher or for lateness. They apply in turn.
type Adjustment struct {
	Kind   AdjustmentKind `json:"kind"`
	Value  float64        `json:"value"`
	Reason string         `json:"reason,omitempty"`
}

// AdjustmentKind says what an adjustment's value is.
type AdjustmentKind string

// The kinds of adjustment.
const (
	Penalty AdjustmentKind = "penalty" // a percentage of the mark, to take off
	Add     AdjustmentKind = "add"     // points, which may be below 0
	Set     AdjustmentKind = "set"     // the mark
)

// Lateness returns the penalty, if there is one, for work that is late by some time.
func Lateness(policy late.Policy, by time.Duration) []Adjustment {
	percent := policy.Percent(by)
	if percent == 0 {
		return nil
	}
	reason := "Late by up to " + english.Plural(late.Days(by), "day", "days")
	return []Adjustment{{Kind: Penalty, Value: percent, Reason: reason}}
}

// ParseReport reads a report's JSON.
func ParseReport(data []byte) (Report, error) {
	var r Report
	if err := json.Unmarshal(data, &r); err != nil {
		return r, fmt.Errorf("the report is damaged: %w", err)
	}
	if r.Version < 1 || r.Version > ReportVersion {
		const format = "the report has version %d, and this Palestra reads up to %d: upgrade it"
		return r, fmt.Errorf(format, r.Version, ReportVersion)
	}
	return r, nil
}

// Adjusted returns the report with some more adjustments.
func (r Report) Adjusted(adjustments ...Adjustment) Report {
	r.Adjustments = slices.Concat(r.Adjustments, adjustments)
	return r.totalled()
}

// WithCase returns the report with one more case, which is how the tournament counts.
func (r Report) WithCase(c Case) Report {
	r.Cases = append(slices.Clone(r.Cases), c)
	return r.totalled()
}

// Ungraded returns the report of work that has no mark, with a status and a cause that
// its student may read. It keeps the cases, to show what the work could earn.
func (r Report) Ungraded(status, cause string) Report {
	r.NoMark = true
	r.Problem = &Problem{Status: status, Cause: cause}
	r.Adjustments = nil
	return r.totalled()
}

// totalled returns the report with its score and status computed from its other fields.
func (r Report) totalled() Report {
	r.Score, r.MaxScore = 0, 0
	r.Status = referee.StatusOK
	if r.Problem != nil {
		r.Status = r.Problem.Status
	}
	for _, c := range r.Cases {
		r.Score += c.Score
		r.MaxScore += c.MaxScore
		for _, m := range c.Matches {
			if r.Status == referee.StatusOK {
				r.Status = m.Status
			}
		}
	}
	for _, a := range r.Adjustments {
		switch a.Kind {
		case Penalty:
			r.Score *= 1 - a.Value/100
		case Add:
			r.Score += a.Value
		case Set:
			r.Score = a.Value
		}
		r.Score = min(r.MaxScore, max(0, r.Score))
	}
	r.Score = assignment.Round(r.Score)
	r.MaxScore = assignment.Round(r.MaxScore)
	return r
}

// Audience is who reads a report.
type Audience int

// The audiences.
const (
	BeforeRelease Audience = iota // a student, who sees the visible cases alone
	AfterRelease                  // a student, who also sees hidden cases' points
	Staff
)

// For returns what an audience may see. A student gets at most the points of a hidden
// case, since even its name, a status or a metric could reveal what the agent met there.
func (r Report) For(audience Audience) Report {
	if audience == Staff {
		return r
	}
	hidden := 0
	view := r
	view.Cases = []Case{}
	for _, c := range r.Cases {
		switch {
		case !c.Hidden:
			view.Cases = append(view.Cases, c)
		case audience == AfterRelease:
			hidden++
			name := fmt.Sprint("Hidden case ", hidden)
			view.Cases = append(view.Cases, Case{Name: name, Hidden: true, Score: c.Score, MaxScore: c.MaxScore})
		default:
			view.Withheld = true
		}
	}
	if view.Withheld {
		// A penalty is a percentage, so it fits any part. The other kinds need the whole total.
		needsTotal := func(a Adjustment) bool { return a.Kind != Penalty }
		view.Adjustments = slices.DeleteFunc(slices.Clone(r.Adjustments), needsTotal)
	}
	return view.totalled()
}
