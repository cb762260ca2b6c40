package viewer

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

const (
	// batchPause gathers the steps of a fast match into fewer events.
	batchPause = 100 * time.Millisecond
	// heartbeat keeps proxies from closing the stream while an agent thinks.
	heartbeat = 20 * time.Second
	// sendTimeout drops a page that has stopped reading.
	sendTimeout = time.Minute
)

// Feed carries a match in progress to any number of live pages. It keeps only the
// latest state, so a slow page never slows the match.
type Feed struct {
	games game.Catalog

	mu      sync.Mutex
	state   feedState
	changed chan struct{} // nil while no page waits
}

type feedState struct {
	record  referee.Record
	turn    json.RawMessage
	waiting string
	problem string
}

// NewFeed returns a feed for a match of one of the given games.
func NewFeed(games game.Catalog) *Feed { return &Feed{games: games} }

// Show announces the record so far. A record with another header starts the match again,
// and one with a result ends it.
func (f *Feed) Show(record referee.Record) { f.update(func(s *feedState) { s.record = record }) }

// Ask announces the turn that a person must answer. Nil means that there is none.
func (f *Feed) Ask(turn json.RawMessage) { f.update(func(s *feedState) { s.turn = turn }) }

// Wait announces why the match has not started.
func (f *Feed) Wait(reason string) { f.update(func(s *feedState) { s.waiting = reason }) }

// Fail announces that the match will have no result, and why.
func (f *Feed) Fail(problem string) { f.update(func(s *feedState) { s.problem = problem }) }

func (f *Feed) update(change func(*feedState)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.state)
	if f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}

// latest returns the state, and a channel that is closed at its next change.
func (f *Feed) latest() (feedState, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed == nil {
		f.changed = make(chan struct{})
	}
	return f.state, f.changed
}

// ServeHTTP sends the match from its start, as server-sent events, until it ends.
func (f *Feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
	client := subscriber{w: w, games: f.games}
	defer client.closeBuilder()
	for {
		state, changed := f.latest()
		if !client.catchUp(r.Context(), state) {
			return
		}
		if state.turn == nil && state.record.Header != nil {
			time.Sleep(batchPause)
		}
		select {
		case <-changed:
		case <-time.After(heartbeat):
		case <-r.Context().Done():
			return
		}
	}
}

// subscriber is one live page, and what it has been sent.
type subscriber struct {
	w     http.ResponseWriter
	games game.Catalog

	header  *matchv1.Header // of the match that builder follows
	builder *frames.Builder
	turn    string
}

// catchUp sends what is new, and reports whether more can follow.
func (s *subscriber) catchUp(ctx context.Context, state feedState) bool {
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(sendTimeout)) // not every writer has deadlines
	fmt.Fprint(s.w, ":\n\n")                                  // an empty comment is the heartbeat

	batch, err := s.nextBatch(ctx, &state.record)
	if err != nil {
		state.problem = "The match cannot be shown: " + err.Error()
	} else if batch != nil {
		s.send("frames", batch)
	}
	if state.turn != nil && string(state.turn) != s.turn {
		s.turn = string(state.turn)
		s.send("turn", state.turn)
	}
	if state.waiting != "" && state.record.Header == nil {
		s.send("waiting", state.waiting)
	}
	if state.problem != "" {
		s.send("problem", state.problem)
	}
	return control.Flush() == nil && state.problem == "" && state.record.Result == nil
}

// nextBatch returns nil if the record has not grown.
func (s *subscriber) nextBatch(ctx context.Context, record *referee.Record) (*frames.Batch, error) {
	switch {
	case record.Header == nil:
		return nil, nil
	case record.Result != nil:
		// All is sent again, since the last step may have gained annotations after it was sent.
		return allFrames(ctx, s.games, record)
	case record.Header != s.header:
		builder, err := newBuilder(ctx, s.games, record.Header)
		if err != nil {
			return nil, err
		}
		s.closeBuilder()
		s.header = record.Header
		s.builder = builder
	}
	batch, err := s.builder.Next(record)
	if err != nil || len(batch.Deltas) == 0 {
		return nil, err
	}
	return batch, nil
}

func (s *subscriber) closeBuilder() {
	if s.builder != nil {
		s.builder.Close()
	}
}

// send writes one event. If it cannot, the next flush reports the error.
func (s *subscriber) send(event string, data any) {
	fmt.Fprintf(s.w, "event: %s\ndata: ", event)
	_ = json.NewEncoder(s.w).Encode(data)
	fmt.Fprint(s.w, "\n")
}
