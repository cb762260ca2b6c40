package master_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// A courseCase is a line of the corpus's cases.tsv. A target or an optimum that is not known is 0.
type courseCase struct {
	rules.Case
	id              string
	target, optimum int
}

func readCorpus(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(corpus.Whole(t, "belkanita/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func courseCases(t *testing.T) []courseCase {
	lines := strings.Split(strings.TrimSpace(readCorpus(t, "cases.tsv")), "\n")[1:]
	if len(lines) != 126 {
		t.Fatalf("the corpus has %d cases, want 126", len(lines))
	}
	cases := make([]courseCase, len(lines))
	for i, line := range lines {
		fields := strings.Split(line, "\t")
		c := courseCase{Case: rules.DefaultCase(), id: fields[0]}
		c.target, _ = strconv.Atoi(fields[2])
		c.optimum, _ = strconv.Atoi(fields[3])
		if err := c.Parse(fields[4]); err != nil {
			t.Fatal(err)
		}
		cases[i] = c
	}
	return cases
}

// bestPublic has the measure of the best of six public submissions, in the course's engine.
var bestPublic = map[string]float64{
	"1.2": 99.7494, "1.4": 100, "1.5": 100,
	"5.1": 114, "5.4": 210, "5.6": 75,
	"6.1": 214, "6.4": 329, "6.6": 132,
}

// These are the cases that master was tuned on. With -v, the test prints each result.
func TestTheCoursesCasesAreSolvedWithinTheirTargets(t *testing.T) {
	need.Long(t)
	for _, c := range courseCases(t) {
		t.Run(c.id, func(t *testing.T) {
			m, err := rules.ParseMap(readCorpus(t, "maps/"+c.Map))
			if err != nil {
				t.Fatal(err)
			}
			w := play(t, m, c.Case)
			got := measure(w)
			t.Logf("%s: %g", c.id, got)
			if err := shortfall(w); err != nil {
				t.Fatal(err)
			}
			if c.target > 0 && got > float64(c.target) {
				t.Errorf("the target is %d", c.target)
			}
			best, known := optimum.Of(m, c.Case)
			if c.optimum > 0 && (!known || best != c.optimum || got != float64(best)) {
				t.Errorf("the optimum is %d, and package optimum gives %d, %t", c.optimum, best, known)
			}
			// On level 1 some public submissions draw every road, so only that is as good.
			public, ok := bestPublic[c.id]
			if ok && (c.Level == 1 && got < 100 || c.Level != 1 && got >= public) {
				t.Errorf("the best public submission has %g", public)
			}
		})
	}
}
