package grading

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
)

// play is one match of one agent.
type play struct {
	assignment.Match
	spec *matchv1.Spec
	key  string

	// result is nil if the match does not count.
	result *matchv1.Result
	own    assignment.Performance // the agent's part of it
}

// schedule is an agent's matches in order, each once, however many cases have it.
//
// A match counts if those before it in this order leave some of the budget. So marks
// do not depend on how many are played at once, or on which ends first.
type schedule struct {
	grader *Grader
	budget time.Duration
	game   game.Info
	// isStaffAgent is true for a reference agent, whose failure is an error.
	isStaffAgent bool

	mu    sync.Mutex
	plays []*play
	byKey map[string]*play
}

func (g *Grader) newSchedule(info game.Info, budget time.Duration) *schedule {
	return &schedule{grader: g, game: info, budget: budget, byKey: map[string]*play{}}
}

// add returns a play for each match. Equal matches share one.
func (s *schedule) add(matches []assignment.Match, agent string) []*play {
	plays := make([]*play, len(matches))
	for i, match := range matches {
		spec := match.For(agent)
		key := s.grader.key(s.game, spec)
		if s.byKey[key] == nil {
			s.byKey[key] = &play{Match: match, spec: spec, key: key}
			s.plays = append(s.plays, s.byKey[key])
		}
		plays[i] = s.byKey[key]
	}
	return plays
}

// run plays the matches, and leaves a result in each play that counts.
func (s *schedule) run(ctx context.Context, options Options) error {
	done := 0
	err := batch.Batch{
		Specs: func(yield func(int, *matchv1.Spec) bool) {
			for slot, p := range s.plays {
				if !yield(slot, p.spec) {
					return
				}
			}
		},
		Player: playerFunc(s.play), Cores: options.Cores, Attempts: s.grader.Attempts,
		Done: func(slot int, _ *referee.Record, err error) error {
			if err != nil {
				return fmt.Errorf("%s could not be played: %w", s.plays[slot].Title, err)
			}
			done++
			if options.Progress != nil {
				options.Progress(done, len(s.plays))
			}
			return nil
		},
	}.Run(ctx)
	for slot, p := range s.plays {
		if !s.counts(slot) {
			p.result = nil
			p.own = assignment.Performance{}
		}
	}
	return err
}

func (s *schedule) play(ctx context.Context, spec *matchv1.Spec) (*matchv1.Result, error) {
	slot := slices.IndexFunc(s.plays, func(p *play) bool { return p.spec == spec })
	if !s.counts(slot) {
		return nil, nil
	}
	p := s.plays[slot]
	var staffSeats []int
	for i := range spec.GetSeats() {
		if s.isStaffAgent || !slices.Contains(p.OpenSeats(), i) {
			staffSeats = append(staffSeats, i)
		}
	}
	result, err := s.grader.result(ctx, p.key, spec, staffSeats)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	p.result = result
	p.own = p.Performance(result)
	return result, nil
}

// counts reports whether a match may count, going by the results so far.
func (s *schedule) counts(slot int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	var spent float64
	for _, p := range s.plays[:slot] {
		spent += p.own.GetThinkSeconds()
		switch p.own.GetStatus() {
		case referee.StatusBuildFailed:
			return false
		case referee.StatusNoStart: // it may have taken the whole allowance
			spent += p.Clock().GetStartupSeconds()
		}
	}
	return s.budget == 0 || spent < s.budget.Seconds()
}
