package schedule

import (
	"context"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// defaultBatchSize is how many of a tournament's matches are stored and queued at
	// a time. Other writes to the database wait for one batch at most.
	defaultBatchSize = 500
	// maxLoaded bounds a tournament's matches in the dispatcher. It is reached only if
	// that many wait for an entrant or for a kind of worker. The rest then wait too.
	maxLoaded = 100_000
)

// feed gives a running tournament's matches to the dispatcher, a batch at a time.
type feed struct {
	line       dispatch.Line
	tournament *tournament.Tournament
	// These two are by entrant index. Writing to entrants takes Schedule.feedsMu too.
	entrants []*dispatch.Entrant
	needs    [][]string

	lastLoaded uint32 // the dispatcher has been given the queued matches up to this id
	exhausted  bool   // the last batch was empty
}

// feedOf returns a tournament's feed, or nil if it is not running.
func (s *Schedule) feedOf(id uint32) *feed {
	s.feedsMu.Lock()
	defer s.feedsMu.Unlock()
	return s.feeds[id]
}

// openFeed returns a tournament's feed, which it makes if there is none.
func (s *Schedule) openFeed(ctx context.Context, t store.Tournament) (*feed, error) {
	if f := s.feedOf(t.ID); f != nil {
		return f, nil
	}
	n := len(t.Definition.GetEntrants())
	f := &feed{
		line: dispatch.Line{Tournament: t.ID}, tournament: t.Tournament,
		entrants: make([]*dispatch.Entrant, n), needs: make([][]string, n),
	}
	for i := range n {
		if t.Withdrawn[i] { // It has no match to play, and its files may have been erased.
			continue
		}
		if err := s.enter(ctx, f, i); err != nil {
			return nil, err
		}
	}
	s.feedsMu.Lock()
	defer s.feedsMu.Unlock()
	s.feeds[t.ID] = f
	return f, nil
}

func (s *Schedule) closeFeed(id uint32) {
	s.feedsMu.Lock()
	defer s.feedsMu.Unlock()
	delete(s.feeds, id)
}

// enter works out what it takes to seat entrant i.
func (s *Schedule) enter(ctx context.Context, f *feed, i int) (err error) {
	entrant := f.tournament.Definition.GetEntrants()[i]
	definition := game.DefinitionOf(f.tournament.Game())
	limits := f.tournament.Definition.GetLimits()
	f.needs[i], err = s.needsOf(ctx, definition, entrant.GetAgent(), limits)
	if err != nil {
		return err
	}
	limit := int(entrant.GetMaxMatches())
	if address, _ := seat.Parse(entrant.GetAgent()); limit == 0 && address.Remote() {
		limit = 1
	}
	place := store.Place{Tournament: f.line.Tournament, Index: i}
	patience := seconds.Duration(f.tournament.Definition.GetWaitSeconds())

	s.feedsMu.Lock()
	defer s.feedsMu.Unlock()
	f.entrants[i] = s.entrantFor(entrant.GetName(), entrant.GetAgent(), place, limit, patience)
	return nil
}

// runningLow reports whether the dispatcher needs a tournament's next batch or round.
func (s *Schedule) runningLow(f *feed) bool {
	jobs, ready := s.Dispatcher.Backlog(f.line)
	return jobs == 0 || !f.exhausted && ready < s.batchSize && jobs < maxLoaded
}

// rewind has a tournament's feed go back for the matches after an id, since some of them
// have been queued again. The dispatcher ignores those that it has already.
func (s *Schedule) rewind(tournamentID, after uint32) {
	if f := s.feedOf(tournamentID); f != nil {
		f.lastLoaded = min(f.lastLoaded, after)
	}
}

// loadBatch gives the dispatcher a tournament's next queued matches. If none of those
// that have rows is left, it stores some more first.
func (s *Schedule) loadBatch(ctx context.Context, t store.Tournament, f *feed) error {
	if !s.Dispatcher.Busy(f.line) {
		f.lastLoaded = 0
	}
	matches, err := s.Store.Queued(ctx, t.ID, f.lastLoaded, s.batchSize)
	if err == nil && len(matches) == 0 && t.Unstored.Count > 0 && !t.Unstored.Cancelled {
		if err := s.Store.AddBatch(ctx, t, s.batchSize); err != nil {
			return err
		}
		matches, err = s.Store.Queued(ctx, t.ID, f.lastLoaded, s.batchSize)
	}
	if err != nil {
		return err
	}
	jobs := make([]dispatch.Job, len(matches))
	for i, m := range matches {
		jobs[i] = f.job(m.ID, m.Slot)
		f.lastLoaded = m.ID
	}
	f.exhausted = len(jobs) == 0
	s.Dispatcher.Add(jobs...)
	return nil
}

func (f *feed) job(id uint32, slot tournament.Slot) dispatch.Job {
	t := f.tournament
	job := dispatch.Job{
		ID: id, Line: f.line,
		Spec: func(context.Context) (*matchv1.Spec, error) { return t.Spec(slot), nil },
	}
	var needs []string
	for seat := range t.SeatNames(slot) {
		entrant := slot.Entrants[seat%len(slot.Entrants)] // A slot lists a team once.
		job.Entrants = append(job.Entrants, f.entrants[entrant])
		needs = append(needs, f.needs[entrant]...)
	}
	job.Route = dispatch.NewRoute(needs...)
	return job
}
