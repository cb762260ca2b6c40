package referee_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// onSecondTurn is an agent that plays well, but for what it first says on turn 2.
func onSecondTurn(replies func(seen *agentv1.Observation) []reply) *scripted {
	return &scripted{onTurn: func(seen *agentv1.Observation, attempt int) []reply {
		if seen.GetTurn() == 2 && attempt == 1 {
			return replies(seen)
		}
		return []reply{legal(seen, 0)}
	}}
}

func says(replies ...reply) *scripted {
	return onSecondTurn(func(*agentv1.Observation) []reply { return replies })
}

func TestBadMessagesAreRejectedAndAskedAgain(t *testing.T) {
	illegal := &agentv1.KnightsMove{KnightId: 100}
	for reason, bad := range map[string]reply{
		"knight 100 is not yours: player 2 has knights 200 to 215":     knightMove(2, illegal),
		"the action has no turn: repeat the observation's, which is 2": knightMove(0, illegal),
		"the action is for turn 3, but this is turn 2":                 knightMove(3, illegal),
		"this match is knights, and the action has no knights move":    belkanMove(2, &agentv1.BelkanMove{Action: "left"}),
		"expected an action for turn 2":                                ready(0),
		"unreadable":                                                   {err: referee.Refuse("unreadable")},
	} {
		synctest.Test(t, func(t *testing.T) {
			bad.after = 2 * time.Second
			agent := says(bad)
			got := play(t, knightsMatch(moveClock(), agent)).Result.GetSeats()[1]
			if got.GetStatus() != referee.StatusOK || got.GetRejections() != 1 ||
				!slices.Equal(agent.reasons, []string{reason}) {
				t.Errorf("got %v with reasons %q, want ok with %q", got, agent.reasons, reason)
			}
			if want := []float64{5, 5, 3, 5}; !slices.Equal(agent.timeLeft[:4], want) {
				t.Errorf("told %v, want %v: a rejection is on the same clock", agent.timeLeft[:4], want)
			}
		})
	}
}

func TestLateAndDoubleRepliesAreDropped(t *testing.T) {
	want := play(t, knightsMatch(moveClock(), thinker())).Result
	for name, agent := range map[string]*scripted{
		"twice": onSecondTurn(func(seen *agentv1.Observation) []reply { return []reply{legal(seen, 0), legal(seen, 0)} }),
		"old":   onSecondTurn(func(seen *agentv1.Observation) []reply { return []reply{knightMove(1, nil), legal(seen, 0)} }),
	} {
		got := play(t, knightsMatch(moveClock(), agent)).Result
		if len(agent.reasons) > 0 || got.GetSteps() != want.GetSteps() || got.GetEnding() != want.GetEnding() {
			t.Errorf("%s: got %v with rejections %q, want %v", name, got, agent.reasons, want)
		}
	}
}

func TestFailures(t *testing.T) {
	flood := func(bad int) *scripted {
		return &scripted{onTurn: func(seen *agentv1.Observation, attempt int) []reply {
			if attempt <= bad {
				return []reply{knightMove(seen.GetTurn(), &agentv1.KnightsMove{KnightId: 7})}
			}
			return []reply{legal(seen, 0)}
		}}
	}
	deaf := thinker()
	deaf.deafAt = 3
	for name, c := range map[string]struct {
		agent         *scripted
		status, cause string
		took          time.Duration
	}{
		"never starts": {&scripted{onStart: []reply{}}, "no_start", "it did not say ready within the start-up time of 30s", 30 * time.Second},
		"acts before it is ready": {
			&scripted{onStart: []reply{knightMove(1, nil)}}, "no_start",
			"it did not say ready within the start-up time of 30s; the last problem was: the first message must be ready", 30 * time.Second,
		},
		"babbles at the start": {&scripted{onStart: slices.Repeat([]reply{{err: referee.Refuse("noise")}}, 100)}, "no_start", "it sent 100 messages and none was ready", 0},
		"dies at the start":    {&scripted{onStart: []reply{{err: referee.Fail("crashed", "it fell")}}}, "no_start", "before it was ready, it fell", 0},
		"never answers":        {says(), "timeout", "on turn 2, no action came within the move time of 5s", 5050 * ms},
		"never reads":          {deaf, "timeout", "on turn 3, no action came within the move time of 5s", 5050 * ms},
		"dies mid-turn":        {says(reply{after: time.Second, err: referee.Fail("crashed", "it fell\x1b[2J")}), "crashed", "on turn 2, it fell\ufffd[2J", time.Second},
		"99 illegal moves":     {flood(99), "ok", "", 0},
		"100 illegal moves":    {flood(100), "illegal", "on turn 1, 100 messages were rejected; the last problem was: knight 7 is not yours", 0},
		"floods old turns":     {says(slices.Repeat([]reply{knightMove(1, nil)}, 10_000)...), "illegal", "on turn 2, it sent 10000 actions for earlier turns", 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				result := play(t, knightsMatch(moveClock(), c.agent)).Result
				got := result.GetSeats()[1]
				if got.GetStatus() != c.status || !strings.HasPrefix(got.GetCause(), c.cause) ||
					time.Since(began) != c.took {
					t.Errorf(
						"%s (%s) after %v, want %s (%s) after %v",
						got.GetStatus(),
						got.GetCause(),
						time.Since(began),
						c.status,
						c.cause,
						c.took,
					)
				}
				if c.status != referee.StatusOK &&
					(result.GetWinner() != 1 || result.GetEnding() != "forfeit" || got.GetOutcome() != "loss") {
					t.Errorf("got %v, want a forfeit to player 1", result)
				}
				if !c.agent.closed || c.agent.end.GetCause() != got.GetCause() || c.agent.end.GetStatus() != c.status {
					t.Errorf("the seat is closed: %v; it was told %v", c.agent.closed, c.agent.end)
				}
			})
		})
	}
}

func TestTwoFailuresAreTwoLosses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		match, began := knightsMatch(moveClock(), &scripted{onStart: []reply{}}), time.Now()
		match.Seats[0] = &scripted{onStart: []reply{}}
		result := play(t, match).Result
		if seats := result.GetSeats(); result.GetWinner() != 0 || seats[0].GetOutcome() != "loss" ||
			seats[1].GetOutcome() != "loss" {
			t.Errorf("got %v", result)
		}
		if time.Since(began) != 30*time.Second {
			t.Errorf("took %v: the seats should start side by side", time.Since(began))
		}
	})
}

func TestOurFaultIsNoResult(t *testing.T) {
	ours := errors.New("the disk is full")
	agent := says(reply{err: ours})
	record, err := referee.Play(t.Context(), knightsMatch(moveClock(), agent))
	if record != nil || !errors.Is(err, ours) || !agent.closed {
		t.Errorf("got %v and %v; the seat is closed: %v", record, err, agent.closed)
	}

	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		record, err := referee.Play(ctx, knightsMatch(moveClock(), says()))
		if record != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a match that was called off gave %v and %v", record, err)
		}
	})
}
