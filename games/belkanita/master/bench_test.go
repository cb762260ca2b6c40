package master_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/generate"
	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// These seeds are kept for reporting. No choice in master may rest on their results.
const (
	firstUnseenSeed = 7_000_001
	unseenCases     = 50
)

// BenchmarkUnseenCases reports how well master plays each level, and not how fast.
func BenchmarkUnseenCases(b *testing.B) {
	for level := range rules.LastLevel + 1 {
		b.Run(fmt.Sprint("level", level), func(b *testing.B) {
			for b.Loop() {
				reportLevel(b, level)
			}
		})
	}
}

// reportLevel gives the measures of the cases that are solved. Their baseline is the optimum on
// levels 2 to 4. On level 6 it is master's own result on level 5, where it is given the map.
func reportLevel(b *testing.B, level int) {
	var measures []float64
	var total, baseline float64
	for i := range uint64(unseenCases) {
		m, c := generate.Case(firstUnseenSeed+i, level)
		w := play(b, m, c)
		if err := shortfall(w); err != nil {
			b.Logf("seed %d: %v", firstUnseenSeed+i, err)
			continue
		}
		measures = append(measures, measure(w))
		total += measure(w)
		if best, known := optimum.Of(m, c); known {
			baseline += float64(best)
		}
		if level == 6 {
			c.Level = 5
			baseline += measure(play(b, m, c))
		}
	}
	if len(measures) == 0 {
		b.Fatal("no case is solved")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(measures)), "solved")
	b.ReportMetric(total/float64(len(measures)), "mean")
	b.ReportMetric(slices.Min(measures), "lowest")
	b.ReportMetric(slices.Max(measures), "highest")
	if baseline > 0 {
		b.ReportMetric(total/baseline, "x-baseline")
	}
}
