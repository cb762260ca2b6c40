package grading_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
)

// gatedPlayer plays a match once its gate is open, unless the caller has left by then.
type gatedPlayer struct {
	*stage
	gate chan struct{}
}

func (p gatedPlayer) Play(ctx context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	select {
	case <-p.gate:
		return p.stage.Play(ctx, spec, nil)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestCallersThatShareAMatchAreCancelledSeparately(t *testing.T) {
	a := load(t, `{game: belkan, cases: [{points: 10, maps: meadow30}]}`, "")
	for leaver := range 2 { // The first caller plays the match, and the second waits for it.
		synctest.Test(t, func(t *testing.T) {
			player := gatedPlayer{always(mapped("ok", 40)), make(chan struct{})}
			grader := &grading.Grader{Player: player, Store: player, Attempts: 1}
			var cancels [2]context.CancelFunc
			var errs [2]error
			var reports [2]grading.Report
			for i := range 2 {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				cancels[i] = cancel
				go func() {
					reports[i], errs[i] = grader.Grade(ctx, a, grading.Submission{Agent: "ana"}, grading.Options{})
				}()
				synctest.Wait()
			}

			cancels[leaver]()
			synctest.Wait()
			if !errors.Is(errs[leaver], context.Canceled) {
				t.Errorf("caller %d was cancelled, and has the error %v", leaver, errs[leaver])
			}
			close(player.gate)
			synctest.Wait()
			if stayer := 1 - leaver; errs[stayer] != nil || reports[stayer].Score != 4 || len(player.played) != 1 {
				t.Errorf("caller %d got %g points from %d matches, and the error %v",
					stayer, reports[stayer].Score, len(player.played), errs[stayer])
			}
		})
	}
}
