package schedule

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const testBatchSize = 3

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openStore(t *testing.T) *store.Store {
	db := must(store.Open(context.Background(), filepath.Join(t.TempDir(), "palestra.db"), builtin.Catalog(), time.Now))
	t.Cleanup(func() { db.Close() })
	return db
}

// start returns a schedule as a server that has just started has it.
func start(db *store.Store) *Schedule {
	log := slog.New(slog.DiscardHandler)
	dispatcher := dispatch.New(dispatch.Config{
		Offer: func(context.Context, string, uint32) error { return nil },
		Lease: time.Hour, NewID: rand.Text, Now: time.Now, Log: log,
	})
	return must(newSchedule(context.Background(), Config{
		Games: builtin.Catalog(), Store: db, Dispatcher: dispatcher, Log: log,
		CheckSeat: func(*matchv1.Seat, game.Kind) error { return nil },
	}, testBatchSize))
}

func newDefinition(format string, entrants, gamesEach int) *refereev1.TournamentDefinition {
	d := &refereev1.TournamentDefinition{
		Name: rand.Text(), Game: "knights", Format: format, Games: uint32(gamesEach), Seed: 1,
		Clock: &matchv1.Clock{MoveSeconds: 1, StartupSeconds: 1},
	}
	for i := range entrants {
		d.Entrants = append(d.Entrants, &refereev1.Entrant{Name: fmt.Sprint(i), Agent: "random"})
	}
	if format == tournament.Swiss {
		d.Rounds = 2
	}
	return d
}

// resultOf has the entrant with the higher index win.
func resultOf(slot tournament.Slot) *matchv1.Result {
	result := &matchv1.Result{}
	for _, entrant := range slot.Entrants {
		seat := &matchv1.SeatResult{Status: referee.StatusOK, Outcome: referee.OutcomeLoss}
		if entrant == slices.Max(slot.Entrants) {
			seat.Outcome = referee.OutcomeWin
		}
		result.Seats = append(result.Seats, seat)
	}
	return result
}

// finishOne finishes a match that the dispatcher has, and reports whether there was one.
func (s *Schedule) finishOne(id uint32) bool {
	ctx := context.Background()
	must(0, s.advanceAll(ctx))
	for _, m := range must(s.Store.Queued(ctx, id, 0, -1)) {
		if s.Dispatcher.Status(m.ID).Changed != nil {
			must(0, s.Store.Finish(ctx, m.ID, &referee.Record{Header: &matchv1.Header{}, Result: resultOf(m.Slot)}))
			s.Dispatcher.Remove(m.ID)
			return true
		}
	}
	return false
}

func TestBatchesAddUpToTheWholeTournament(t *testing.T) {
	db, ctx := openStore(t), t.Context()
	property.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]string{tournament.RoundRobin, tournament.Swiss}).Draw(t, "format")
		d := newDefinition(format, rapid.IntRange(3, 4).Draw(t, "entrants"), rapid.IntRange(1, 3).Draw(t, "games"))
		s := start(db)
		id, _, err := s.AddTournament(ctx, d)
		must(0, err)
		summary := func() *refereev1.Tournament { return s.Summary(must(db.Tournament(ctx, id))) }

		withdrawn, changed := map[int]bool{}, false
		actions := []string{"play", "play", "withdraw", "replay", "cancel", "resume", "restart"}
		for _, action := range rapid.SliceOfN(rapid.SampledFrom(actions), 0, 10).Draw(t, "actions") {
			switch action {
			case "play":
				s.finishOne(id)
			case "withdraw", "replay":
				entrant := rapid.IntRange(0, 2).Draw(t, "entrant")
				withdrawn[entrant], changed = action == "withdraw", true
				if withdrawn[entrant] {
					must(0, s.Withdraw(ctx, id, fmt.Sprint(entrant)))
				} else {
					must(0, s.Replay(ctx, id, fmt.Sprint(entrant), ""))
				}
			case "cancel":
				must(0, s.CancelTournament(ctx, id))
				if s.finishOne(id) || summary().GetState() == Running {
					t.Fatalf("it goes on after a cancel: %v", summary())
				}
			case "resume":
				_, _, err = s.AddTournament(ctx, d)
				must(0, err)
			case "restart":
				s = start(db)
			}
		}

		_, _, err = s.AddTournament(ctx, d)
		must(0, err)
		expected := summary().GetMatches()
		for s.finishOne(id) {
			if format != tournament.Swiss && summary().GetMatches() != expected {
				t.Fatalf("it had %d matches, and then %d", expected, summary().GetMatches())
			}
		}
		if end := summary(); end.GetState() != store.Finished || end.GetFinished() != end.GetMatches() {
			t.Fatalf("it ends as %v", end)
		}
		if format == tournament.Swiss && changed { // Its pairings then depend on when that was.
			return
		}
		whole := must(tournament.Open(builtin.Catalog(), d))
		tally := whole.NewTally(withdrawn)
		for round := 1; round <= whole.Rounds(); round++ {
			for slot := range whole.Slots(tally.Draw(round), withdrawn, 0) {
				tally.Add(tournament.Finished{Slot: slot, Result: resultOf(slot)})
			}
		}
		got := must(db.Tally(ctx, must(db.Tournament(ctx, id)))).Standings()
		if want := tally.Standings(); !proto.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestMatchesThatMustWaitDoNotHoldBackLaterBatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := start(openStore(t)), t.Context()
		d := newDefinition(tournament.RoundRobin, 3, 10)
		d.Entrants[0].Agent = "join" // The only worker has no lobby.
		id, _, err := s.AddTournament(ctx, d)
		must(0, err)
		worker := dispatch.WorkerID{Token: "lab"}
		s.Dispatcher.Heartbeat(worker, dispatch.Worker{Cores: 100}, nil)
		go s.Dispatcher.Run(ctx)
		go s.Run(ctx)
		time.Sleep(time.Minute)

		offered := 0
		for _, m := range must(s.Store.Queued(ctx, id, 0, -1)) {
			if _, err := s.Dispatcher.Claim(worker, m.ID); err == nil {
				offered++
			}
		}
		if offered != 10 {
			t.Errorf("%d of the other two entrants' 10 games were offered", offered)
		}
	})
}
