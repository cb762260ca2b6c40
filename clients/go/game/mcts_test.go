package game_test

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/game"
)

func newMCTS(t *testing.T, seats int, options agent.Options, now func() time.Time) agent.Agent {
	t.Helper()
	start := agent.Start{Game: "race", Seats: seats, Options: options, Rand: agent.NewRand(1), Now: now}
	player, err := game.Define(beginRace).Agents[0].Begin(start)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func observe(snapshot string) *agent.Observation {
	return &agent.Observation{TimeLeft: time.Hour, Custom: &agent.CustomView{Snapshot: snapshot}}
}

func TestMCTSBeatsTwoRandomRivalsFromTheLastSeat(t *testing.T) {
	c := converse(t, game.Define(beginRace))
	player, rivals := newMCTS(t, 3, nil, time.Now), agent.NewRand(2)
	wins := 0
	for seed := range 40 {
		state := c.beginRace(3, seed, "")
		for state.GetToAct() != 0 {
			move := state.GetLegalMoves()[rivals.IntN(3)].AsInterface()
			if state.GetToAct() == 3 {
				move = player.Act(t.Context(), observe(state.GetSnapshot())).Move
			}
			state = c.apply(state.GetToAct(), move).GetState()
		}
		if state.GetSeats()[2].GetRank() == 1 {
			wins++
		}
	}
	if wins < 28 { // a third random seat would win about 11
		t.Errorf("it won %d of 40", wins)
	}
}

func TestMCTSRaisesOrLowersATeamsMetric(t *testing.T) {
	snapshot := converse(t, game.Define(beginRace)).beginRace(1, 1, "").GetSnapshot()
	for metric, want := range map[string]int{"place": 6, "-place": 1} {
		player := newMCTS(t, 1, agent.Options{"metric": metric, "depth": "1"}, time.Now)
		if got := player.Act(t.Context(), observe(snapshot)).Move; got != want {
			t.Errorf("for %s it chose %v, want %d", metric, got, want)
		}
	}
}

func TestMCTSStopsAtItsPlayoutsOrWellWithinTheClock(t *testing.T) {
	obs := observe(converse(t, game.Define(beginRace)).beginRace(2, 1, "").GetSnapshot())
	var used time.Duration
	now := func() time.Time {
		used += time.Millisecond
		return time.Time{}.Add(used)
	}
	if note := newMCTS(t, 2, agent.Options{"iterations": "25"}, now).Act(t.Context(), obs).Note; note != "25 playouts" {
		t.Errorf("the note is %q", note)
	}
	used, obs.TimeLeft = 0, time.Second
	newMCTS(t, 2, agent.Options{"iterations": "1000000"}, now).Act(t.Context(), obs)
	if used < 400*time.Millisecond || used > 600*time.Millisecond {
		t.Errorf("it used %v of a second", used)
	}
}
