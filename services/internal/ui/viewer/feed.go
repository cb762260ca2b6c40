package viewer

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

const (
	// reelPause gathers the steps of a fast match into fewer events.
	reelPause = 100 * time.Millisecond
	// heartbeat keeps proxies from closing the stream while an agent thinks.
	heartbeat = 20 * time.Second
	// sendTimeout drops a page that has stopped reading.
	sendTimeout = time.Minute
)

// Feed carries a match in progress to any number of live pages. It keeps only the
// latest state, so a slow page never slows the match. The zero value is ready.
type Feed struct {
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

// Show announces the record so far. One with another header starts the match anew,
// and one with a result ends it.
func (f *Feed) Show(record referee.Record) { f.update(func(s *feedState) { s.record = record }) }

// Ask announces what a person is asked, or with nil that nothing is.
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
	page := audience{w: w}
	for {
		state, changed := f.latest()
		if !page.catchUp(state) {
			return
		}
		if state.turn == nil && state.record.Header != nil {
			time.Sleep(reelPause)
		}
		select {
		case <-changed:
		case <-time.After(heartbeat):
		case <-r.Context().Done():
			return
		}
	}
}

// audience is one page, and what it has been sent.
type audience struct {
	w      http.ResponseWriter
	film   *frames.Film
	header *matchv1.Header
	turn   string
}

// catchUp sends what is new, and reports whether more can follow.
func (a *audience) catchUp(state feedState) bool {
	control := http.NewResponseController(a.w)
	_ = control.SetWriteDeadline(time.Now().Add(sendTimeout)) // not every writer has deadlines
	fmt.Fprint(a.w, ":\n\n")

	reel, err := a.nextReel(&state.record)
	if err != nil {
		state.problem = "The match cannot be shown: " + err.Error()
	} else if reel != nil {
		a.send("reel", reel)
	}
	if state.turn != nil && string(state.turn) != a.turn {
		a.turn = string(state.turn)
		a.send("turn", state.turn)
	}
	if state.waiting != "" && state.record.Header == nil {
		a.send("waiting", state.waiting)
	}
	if state.problem != "" {
		a.send("problem", state.problem)
	}
	return control.Flush() == nil && state.problem == "" && state.record.Result == nil
}

// nextReel returns nil if the record has not grown.
func (a *audience) nextReel(record *referee.Record) (_ *frames.Reel, err error) {
	switch {
	case record.Header == nil:
		return nil, nil
	case record.Result != nil:
		// The last step may have gained changes to the sheet since it was sent.
		return frames.Whole(record)
	case record.Header != a.header:
		a.header = record.Header
		if a.film, err = frames.New(record.Header); err != nil {
			return nil, err
		}
	}
	reel, err := a.film.Advance(record)
	if err != nil || len(reel.Tape) == 0 {
		return nil, err
	}
	return reel, nil
}

// send leaves an error for the next flush to find.
func (a *audience) send(event string, data any) {
	fmt.Fprintf(a.w, "event: %s\ndata: ", event)
	_ = json.NewEncoder(a.w).Encode(data)
	fmt.Fprint(a.w, "\n")
}
