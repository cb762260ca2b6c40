// Package assignment reads what a teacher sets: the matches that a submission plays,
// and the points that their results earn.
//
// An assignment is a folder. Its assignment.yaml, with the files that it names, may be
// handed out. Its hidden.yaml, with the files that only it names, may not.
package assignment

import (
	"maps"
	"slices"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// The files of an assignment.
const (
	File       = "assignment.yaml"
	HiddenFile = "hidden.yaml"
)

// Assignment is a checked assignment. It is never changed, so it may be shared.
type Assignment struct {
	Name string
	// Kind is its game, and Game is that game's name.
	Kind game.Kind
	Game string
	// Games is the catalogue that it was loaded with, and its own game if it has one. It tells a submission for another game.
	Games game.Catalog
	// Languages are those that a submission may be in. If there are none, any is allowed.
	Languages []string
	// Required are the files that a submission must have.
	Required []string
	// Environment is what submissions may use besides their own files. It may be nil.
	Environment *matchv1.Environment
	// Budget is a submission's time for all its matches, or 0 for no limit.
	Budget time.Duration
	// Replays is how many matches of a visible case get a replay in a report.
	Replays int
	Late    late.Policy
	// Cases has the visible ones first.
	Cases      []Case
	Tournament *Tournament // or nil
	Statement  Statement
	// Warnings are about what is allowed, but probably a mistake.
	Warnings []string

	own                       *ownGame // or nil
	ladder                    *Tournament
	visibleFiles, hiddenFiles map[string][]byte
	staffAgents               []staffAgent
	supplied                  *bundle.Bundle // the environment's files, or nil
}

// Case is some matches, and the points that the mean of a metric over them earns.
type Case struct {
	Name    string
	Hidden  bool
	Points  float64
	Matches []Match
	Metric  Metric
	// Reference, if set, is an agent that plays the same matches. The scale then
	// measures a percentage of its mean.
	Reference string
	Scale     Scale
	// OnTimeout and OnCrash say what a failed match counts for.
	OnTimeout, OnCrash Failure
	// Needs names earlier cases. This one earns nothing unless each of those earns something.
	Needs []string

	measure measure // of Metric
}

// Visible returns the part that students may have.
func (a *Assignment) Visible() *Assignment {
	visible := *a
	visible.Cases = slices.DeleteFunc(slices.Clone(a.Cases), func(c Case) bool { return c.Hidden })
	visible.staffAgents = slices.DeleteFunc(slices.Clone(a.staffAgents), func(s staffAgent) bool { return s.hidden })
	visible.hiddenFiles = nil
	visible.Warnings = nil
	if a.Tournament != nil && a.Tournament.Hidden {
		visible.Tournament = nil
	}
	return &visible
}

// HasHidden reports whether there is more than the visible part.
func (a *Assignment) HasHidden() bool {
	_, has := a.hiddenFiles[HiddenFile]
	return has
}

// Files returns, by path, the files from which Load makes this assignment again.
func (a *Assignment) Files() map[string][]byte {
	files := maps.Clone(a.visibleFiles)
	maps.Copy(files, a.hiddenFiles)
	return files
}

// CasePoints returns the points of all the cases.
func (a *Assignment) CasePoints() (points float64) {
	for _, c := range a.Cases {
		points += c.Points
	}
	return Round(points)
}

// MaxScore returns the points of the cases and the tournament.
func (a *Assignment) MaxScore() float64 {
	if a.Tournament == nil {
		return a.CasePoints()
	}
	return Round(a.CasePoints() + a.Tournament.Points)
}
