package tournament_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

func written(write func(tournament.Report, io.Writer) error, s *refereev1.Standings) string {
	var text strings.Builder
	if err := write(reportOf(s), &text); err != nil {
		return err.Error()
	}
	return text.String()
}

func checkOutput(t *testing.T, s *refereev1.Standings, want string) {
	t.Helper()
	got := strings.Join(
		[]string{
			"",
			reportOf(s).Table(),
			reportOf(s).CrossTable(),
			written(tournament.Report.WriteCSV, s),
			written(tournament.Report.WriteCrossCSV, s),
		},
		"\n",
	)
	if got != want {
		t.Errorf("got:%s\nwant:%s", got, want)
	}
}

func TestKnightStandings(t *testing.T) {
	d := knights(tournament.RoundRobin, 3, 4)
	d.Entrants[1].Name = "=cmd()"
	// The second entrant takes 3 points of 4 from the first, and the third withdraws.
	progress := playOut(d, func(slot tournament.Slot) int { return []int{2, 1, 0, 0}[slot.Game] })
	progress.Withdrawn = map[int]bool{2: true}
	for _, match := range progress.Finished {
		if match.Game == 0 && match.Entrants[0] == 0 {
			match.Result.Seats[0].Status = "timeout"
		}
	}
	standings := standingsOf(d, progress)
	checkOutput(t, standings, `
rank       agent   games  wins  draws  losses  points  score  Elo        failures
1          =cmd()  4      2     2      0       3.0     75.0%  +95 ± 197  none
2          e0      4      0     2      2       1.0     25.0%  -95 ± 197  1 timeout
withdrawn  e2      0      0     0      0       0.0     0.0%   -          none

   agent   1    2    3
1  =cmd()  -    3/4  -
2  e0      1/4  -    -
3  e2      -    -    -

rank,agent,games,points,wins,draws,losses,elo,elo_margin,timeout,crashed,illegal,no_start,build_failed,limit,withdrawn
1,'=cmd(),4,3,2,2,0,95.424,196.577,0,0,0,0,0,0,false
2,e0,4,1,0,2,2,-95.424,196.577,1,0,0,0,0,0,false
,e2,0,0,0,0,0,,,0,0,0,0,0,0,true

agent,'=cmd(),e0,e2
'=cmd(),,3,
e0,1,,
e2,,,
`)

	var parsed struct{ Standings []map[string]any }
	if err := json.Unmarshal([]byte(written(tournament.Report.WriteJSON, standings)), &parsed); err != nil {
		t.Fatal(err)
	}
	if first, last := parsed.Standings[0], parsed.Standings[2]; first["agent"] != "=cmd()" || first["points"] != 3.0 ||
		last["games"] != 0.0 {
		t.Errorf("got %v", parsed)
	}
}

func TestBelkanStandings(t *testing.T) {
	d, _ := read(t, "game: belkan\nagents: [a, b, c]\nmaps: [valley30, meadow30]")
	slots := slotsOf(d, 1, history{})
	result := func(slot int, status string, percent, missions float64) tournament.Finished {
		return tournament.Finished{Slot: slots[slot], Result: &matchv1.Result{Seats: []*matchv1.SeatResult{
			{Status: status, Metrics: map[string]float64{"map_percent": percent, "missions": missions, "deaths": 2}},
		}}}
	}
	checkOutput(t, standingsOf(d, history{Finished: []tournament.Finished{
		result(0, "crashed", 10, 0), result(1, "ok", 90, 10), result(4, "ok", 100, 10),
	}}), `
rank  agent  matches  points         map %          missions      deaths       failures
1     b      2        61.00 ± 38.12  95.00 ± 63.53  10.00 ± 0.00  2.00 ± 0.00  none
2     a      1        6.00           10.00          0.00          2.00         1 crashed
-     c      0        -              -              -             -            none

   agent  valley30  meadow30
1  b      58.00     64.00
2  a      6.00      -
3  c      -         -

rank,agent,games,points,points_margin,map_percent,map_percent_margin,missions,missions_margin,deaths,deaths_margin,timeout,crashed,illegal,no_start,build_failed,limit,withdrawn
1,b,2,61,38.119,95,63.531,10,0,2,0,0,0,0,0,0,0,false
2,a,1,6,,10,,0,,2,,0,1,0,0,0,0,false
,c,0,,,,,,,,,0,0,0,0,0,0,false

agent,valley30,meadow30
b,58,64
a,6,
c,,
`)
}

func TestEqualsShareARank(t *testing.T) {
	d := knights(tournament.RoundRobin, 4, 2)
	progress := playOut(d, func(slot tournament.Slot) int {
		if slot.Entrants[0]+slot.Entrants[1] == 1 {
			return 0
		}
		return lowerIndexWins(slot)
	})
	for i, row := range standingsOf(d, progress).GetStandings() {
		if want := []uint32{1, 1, 3, 4}[i]; row.GetRank() != want {
			t.Errorf("%s has the rank %d, want %d", row.GetAgent(), row.GetRank(), want)
		}
	}
}

func TestGauntletRanksByStrength(t *testing.T) {
	d := knights(tournament.Gauntlet, 5, 4)
	d.Challengers = 1
	// The challenger takes 13 points of 16, but only 1 of 4 from the last entrant.
	progress := playOut(d, func(slot tournament.Slot) int {
		if slot.Entrants[0]+slot.Entrants[1] == 4 && slot.Game > 0 {
			return 3 - lowerIndexWins(slot)
		}
		return lowerIndexWins(slot)
	})
	if rows := standingsOf(d, progress).GetStandings(); rows[0].GetAgent() != "e4" || rows[1].GetPoints() != 13 {
		t.Errorf("got %v", rows)
	}
}

func TestAnySubsetInAnyOrderHasStandings(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		d := knights(tournament.RoundRobin, rapid.IntRange(2, 6).Draw(t, "entrants"), 2)
		all := playOut(d, func(tournament.Slot) int { return rapid.IntRange(0, 2).Draw(t, "winner") }).Finished
		some := rapid.Permutation(all).Draw(t, "order")[:rapid.IntRange(0, len(all)).Draw(t, "finished")]
		standings := standingsOf(d, history{Finished: some})
		again := standingsOf(d, history{Finished: rapid.Permutation(some).Draw(t, "again")})
		if !proto.Equal(standings, again) {
			t.Fatalf("the order matters: %v, then %v", standings, again)
		}
		points := 0.0
		for _, row := range standings.GetStandings() {
			points += row.GetPoints()
		}
		text := reportOf(
			standings,
		).Table() +
			written(
				tournament.Report.WriteCSV,
				standings,
			) + written(
			tournament.Report.WriteJSON,
			standings,
		)
		if points != float64(len(some)) || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Fatalf("after %d games:\n%s", len(some), text)
		}
	})
}

func BenchmarkStandingsOf200(b *testing.B) {
	d := knights(tournament.RoundRobin, 200, 2)
	progress := playOut(d, lowerIndexWins)
	for b.Loop() {
		standingsOf(d, progress)
	}
}
