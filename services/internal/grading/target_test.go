package grading_test

import (
	"strings"
	"testing"
)

func TestACostIsScoredMatchByMatchAndAFailureEarnsNothing(t *testing.T) {
	a := loadToy(t, `{game: signal, settings: {rounds: 4}, cases: [
		{points: 8, metric: misses, linear: {zero: 8, full: 0}},
		{points: 8, metric: misses, thresholds: {4: 2, 3: 8}},
		{points: 8, metric: misses, linear: {zero: 8, full: 0}, matches: [{}, {settings: {rounds: 1}}]}]}`, "")
	g := new(toyPlayer).grader()
	expectScores(t, "echo", grade(t, g, a, "echo").Cases, 8, 8, 8)
	expectScores(t, "wrong", grade(t, g, a, "wrong").Cases, 4, 2, 5.5)
	// An agent that stops early has no misses. It finishes only the match of one round.
	expectScores(t, "quits2", grade(t, g, a, "quits2").Cases, 0, 0, 4)
}

func TestAScaleThatBeginsBelowZeroGivesAFailureNothing(t *testing.T) {
	a := loadToy(t, `{game: signal, cases: [{points: 6, linear: {zero: -3, full: 3}}]}`, "")
	g := new(toyPlayer).grader()
	expectScores(t, "wrong", grade(t, g, a, "wrong").Cases, 3)
	expectScores(t, "crash", grade(t, g, a, "crash").Cases, 0)
}

func TestEachMatchMayHaveItsOwnTarget(t *testing.T) {
	a := loadToy(t, `
game: signal
cases:
- points: 9
  target: {hits: 2}
  matches:
  - {settings: {rounds: 2}, target: {steps: 4}}
  - {settings: {rounds: 3}, target: {steps: 5}}
  - {settings: {rounds: 1}, target: {hits: 1}}
- {points: 9, metric: hits, linear: {full: 3}, target: {steps: 5}}
- {points: 9, target: {misses: 0}}
`, "")
	g := new(toyPlayer).grader()
	report := grade(t, g, a, "echo")
	expectScores(t, "echo", report.Cases, 6, 0, 9)
	if got := report.Cases[0].Matches[1].Missed; got != "steps is 6, and may be at most 5" {
		t.Errorf("the second match says %q", got)
	}
	expectScores(t, "wrong", grade(t, g, a, "wrong").Cases, 0, 0, 0)
	expectScores(t, "crash", grade(t, g, a, "crash").Cases, 0, 0, 0)
}

func TestACostIsComparedWithTheReferencesInTheSameMatch(t *testing.T) {
	a := loadToy(t, `{game: signal, cases: [
		{points: 4, metric: misses, reference: echo, thresholds: {100: 4}},
		{points: 4, metric: misses, reference: wrong, thresholds: {100: 4}}]}`, "")
	g := new(toyPlayer).grader()
	expectScores(t, "echo", grade(t, g, a, "echo").Cases, 4, 4)
	expectScores(t, "wrong", grade(t, g, a, "wrong").Cases, 0, 4)
}

func TestACaseCountsOnlyIfThoseThatItNeedsEarnPoints(t *testing.T) {
	a := loadToy(t, `{game: signal, cases: [
		{name: First, points: 1, target: {hits: 3}},
		{name: Second, points: 2, metric: passed, needs: [First]}]}`,
		`cases: [{points: 4, metric: passed, needs: [Second]}]`)
	g := new(toyPlayer).grader()
	expectScores(t, "echo", grade(t, g, a, "echo").Cases, 1, 2, 4)
	report := grade(t, g, a, "wrong")
	expectScores(t, "wrong", report.Cases, 0, 0, 0)
	if got := report.Cases[1].Explanation; !strings.HasSuffix(got, "It counts only once First earns points.") {
		t.Errorf("the report says %q", got)
	}
}

func TestRivalsPlayASeriesFromEachSeed(t *testing.T) {
	a := loadToy(t, `{game: harvest, cases: [{points: 1, opponents: [pick1], seeds: [10, 20]}]}`, "")
	matches := grade(t, new(toyPlayer).grader(), a, "pick2").Cases[0].Matches
	if len(matches) != 6 || matches[3].Title != "Game 1 against pick1, as player 1, seed 20" {
		t.Errorf("got %+v", matches)
	}
}
