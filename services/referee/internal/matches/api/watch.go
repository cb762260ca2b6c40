package api

import (
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/view"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// waitingPoll is how soon a watcher hears what a queued match is waiting for.
	waitingPoll = time.Second
	// batchBytes is about how many bytes of steps go in one message.
	batchBytes = 256 << 10
)

// WatchMatch reads snapshots that the match has already left behind, so however
// slowly its stream goes, nothing waits for it.
func (s *refereeService) WatchMatch(
	request *refereev1.WatchMatchRequest,
	stream grpc.ServerStreamingServer[refereev1.WatchMatchResponse],
) error {
	ctx, id := stream.Context(), request.GetId()
	w := watcher{stream: stream}
	for following := false; ; {
		// The dispatcher first: it lets go of a match only after the store has its end.
		state := s.Dispatcher.Status(id)
		v, err := s.look(ctx, id)
		if err != nil {
			return err
		}
		record, over := &state.Live, v.Match.State != store.Queued
		switch {
		case !request.GetSteps() || !v.HasSteps():
			record = new(referee.Record)
		case v.Match.State == store.Finished:
			if record, err = s.record(ctx, v); err != nil {
				return err
			}
		case !following:
			following = true
			defer s.Dispatcher.Follow(id)()
		}
		if err := w.update(v, v.Summary(state), record); err != nil || over {
			return err
		}
		select {
		case <-state.Changed:
		case <-time.After(waitingPoll):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// watcher remembers what one stream has been sent.
type watcher struct {
	stream  grpc.ServerStreamingServer[refereev1.WatchMatchResponse]
	summary *refereev1.Match
	played  string // the match id in the header, which is new for each attempt
	steps   int
}

func (w *watcher) update(v view.View, summary *refereev1.Match, record *referee.Record) error {
	response := &refereev1.WatchMatchResponse{}
	if record.Header != nil && record.Header.GetMatchId() != w.played {
		response.Header, w.played, w.steps = v.Header(record.Header), record.Header.GetMatchId(), 0
	}
	size := 0
	for number, step := range record.Steps(w.steps) {
		if size >= batchBytes {
			response.Match = stillRunning(summary)
			if err := w.stream.Send(response); err != nil {
				return err
			}
			response, size = &refereev1.WatchMatchResponse{}, 0
		}
		response.Steps, w.steps = append(response.Steps, v.Step(step)), number
		size += proto.Size(step)
	}
	if response.GetHeader() == nil && len(response.GetSteps()) == 0 && proto.Equal(summary, w.summary) {
		return nil
	}
	response.Match, w.summary = summary, summary
	return w.stream.Send(response)
}

// stillRunning keeps a match's end for the message that has its last steps.
func stillRunning(summary *refereev1.Match) *refereev1.Match {
	summary = proto.CloneOf(summary)
	summary.State, summary.Result, summary.FinishTime = schedule.Running, nil, nil
	return summary
}
