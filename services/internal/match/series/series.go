// Package series plays matches between the same agents, and reports them in order.
package series

import (
	"context"
	"errors"
	"fmt"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
)

// MaxMatches is the length of the longest series.
const MaxMatches = 1_000_000

// ErrEnough is what a Series's Report returns to end the series early, with no error.
var ErrEnough = errors.New("the series has told enough")

// Series is some matches and what to do with their results.
type Series struct {
	// Batch says how to play; the series sets its Specs and Done.
	batch.Batch
	Count int
	// Spec returns match n, from 0.
	Spec func(n int) *matchv1.Spec
	// Keep gets each record as soon as its match is over.
	Keep func(n int, record *referee.Record) error
	// Report gets each result in the order of the series, so that its output
	// does not depend on which match happened to end first.
	Report func(n int, outcome Outcome) error
}

// Outcome is a match's record without its steps.
type Outcome struct {
	Header *matchv1.Header
	Result *matchv1.Result
}

// Run plays the series. It stops at the first match that cannot be played.
func (s Series) Run(ctx context.Context) error {
	s.Specs = func(yield func(int, *matchv1.Spec) bool) {
		for n := range s.Count {
			if !yield(n, s.Spec(n)) {
				return
			}
		}
	}
	next := 0 // the first match that has not been reported
	waiting := map[int]Outcome{}
	s.Done = func(n int, record *referee.Record, err error) error {
		if err != nil {
			return fmt.Errorf("the match with seed %d could not be played: %w", s.Spec(n).GetSeed(), err)
		}
		if err := s.Keep(n, record); err != nil {
			return err
		}
		waiting[n] = Outcome{Header: record.Header, Result: record.Result}
		for {
			outcome, ok := waiting[next]
			if !ok {
				return nil
			}
			delete(waiting, next)
			if err := s.Report(next, outcome); err != nil {
				return err
			}
			next++
		}
	}
	if err := s.Batch.Run(ctx); !errors.Is(err, ErrEnough) {
		return err
	}
	return nil
}
