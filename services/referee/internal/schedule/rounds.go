package schedule

import (
	"context"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/referee/internal/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Running is the state of a match that is being played, and of a tournament that has
// matches to play. The other states are the store's.
const Running = "running"

// event is what the matches of a running tournament share, by entrant index.
type event struct {
	entrants []*dispatch.Entrant
	needs    [][]string
}

func stateOf(t store.Tournament, counts map[string]int) string {
	switch {
	case counts[store.Queued] > 0:
		return Running
	case counts[store.Cancelled] > 0:
		return store.Cancelled
	case counts[store.Parked] > 0:
		return store.Parked
	case t.Round < tournament.Rounds(t.Definition):
		return Running
	}
	return store.Finished
}

func (s *Schedule) refresh(ctx context.Context, id uint32) error {
	t, err := s.Store.Tournament(ctx, id)
	if err != nil {
		return err
	}
	return s.advance(ctx, t)
}

// advance gives the dispatcher all of a tournament's queued matches, and first draws
// the next round if the last is over.
func (s *Schedule) advance(ctx context.Context, t store.Tournament) error {
	for {
		counts, err := s.Store.Counts(ctx, t.ID)
		switch {
		case err != nil:
			return err
		case stateOf(t, counts) != Running:
			delete(s.active, t.ID)
			return nil
		}
		if err := s.activate(ctx, t); err != nil {
			return err
		}
		if counts[store.Queued] > 0 {
			return s.queueRound(ctx, t)
		}
		progress, err := s.Progress(ctx, t)
		if err != nil {
			return err
		}
		t.Round++
		if err := s.Store.Revise(ctx, t, nil, tournament.Round(t.Definition, t.Round, progress)); err != nil {
			return err
		}
	}
}

func (s *Schedule) activate(ctx context.Context, t store.Tournament) error {
	if s.active[t.ID] != nil {
		return nil
	}
	n := len(t.Definition.GetEntrants())
	e := &event{entrants: make([]*dispatch.Entrant, n), needs: make([][]string, n)}
	for i := range n {
		if err := s.enter(ctx, e, t, i); err != nil {
			return err
		}
	}
	s.active[t.ID] = e
	return nil
}

// enter works out what it takes to seat entrant i.
func (s *Schedule) enter(ctx context.Context, e *event, t store.Tournament, i int) (err error) {
	entrant := t.Definition.GetEntrants()[i]
	limit := int(entrant.GetMaxMatches())
	if address, _ := seat.Parse(entrant.GetAgent()); limit == 0 && address.Remote() {
		limit = 1
	}
	e.entrants[i] = s.entrantFor(entrant.GetName(), entrant.GetAgent(), store.Place{Tournament: t.ID, Index: i},
		limit, seconds.Duration(t.Definition.GetWaitSeconds()))
	e.needs[i], err = s.needsOf(ctx, entrant.GetAgent())
	return err
}

func (s *Schedule) queueRound(ctx context.Context, t store.Tournament) error {
	matches, err := s.Store.InState(ctx, t.ID, store.Queued)
	if err != nil {
		return err
	}
	e, definition := s.active[t.ID], t.Definition
	jobs := make([]dispatch.Job, len(matches))
	for i, m := range matches {
		slot := m.Slot
		jobs[i] = dispatch.Job{
			ID: m.ID, Line: dispatch.Line{Tournament: t.ID},
			Spec: func(context.Context) (*matchv1.Spec, error) { return tournament.Spec(definition, slot), nil },
		}
		var needs []string
		for _, entrant := range slot.Entrants {
			jobs[i].Entrants, needs = append(jobs[i].Entrants, e.entrants[entrant]), append(needs, e.needs[entrant]...)
		}
		jobs[i].Route = dispatch.NewRoute(needs...)
	}
	s.Dispatcher.Add(jobs...)
	return nil
}

// Progress returns a tournament's results so far.
func (s *Schedule) Progress(ctx context.Context, t store.Tournament) (tournament.Progress, error) {
	matches, err := s.Store.InState(ctx, t.ID, store.Finished)
	progress := tournament.Progress{Withdrawn: t.Withdrawn, Finished: make([]tournament.Finished, len(matches))}
	for i, m := range matches {
		progress.Finished[i] = tournament.Finished{Slot: m.Slot, Result: m.Result}
	}
	return progress, err
}

// Summary returns how far a tournament has got, without its standings.
func (s *Schedule) Summary(ctx context.Context, t store.Tournament) (*refereev1.Tournament, error) {
	counts, err := s.Store.Counts(ctx, t.ID)
	if err != nil {
		return nil, err
	}
	d := t.Definition
	matches := tournament.Matches(d) / tournament.Rounds(d) * (tournament.Rounds(d) - t.Round)
	for _, count := range counts {
		matches += count
	}
	summary := &refereev1.Tournament{
		Id: t.ID, Name: d.GetName(), Game: d.GetGame(), Format: d.GetFormat(), State: stateOf(t, counts),
		Matches: uint32(matches), Finished: uint32(counts[store.Finished]), Parked: uint32(counts[store.Parked]),
		CreateTime: timestamppb.New(t.CreatedAt),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.active[t.ID]; e != nil {
		summary.Unreachable = s.Dispatcher.Unreachable(e.entrants)
	}
	return summary, nil
}
