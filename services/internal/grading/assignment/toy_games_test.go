package assignment_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

func tryToy(visible, hidden string) (*assignment.Assignment, error) {
	files := map[string]string{assignment.File: visible, assignment.HiddenFile: secret + hidden}
	return assignment.Load(gametest.Catalog(), folder(files))
}

func loadToy(t *testing.T, visible, hidden string) *assignment.Assignment {
	t.Helper()
	a, err := tryToy(visible, hidden)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func agentsOf(spec *matchv1.Spec) string {
	var agents []string
	for _, seat := range spec.GetSeats() {
		agents = append(agents, seat.GetAgent())
	}
	return strings.Join(agents, " ")
}

func TestATeamsSubmissionTakesBothSeats(t *testing.T) {
	a := loadToy(
		t,
		`{game: signal, limits: {move_time: 1s}, cases: [{points: 1, linear: {full: 3}, seeds: [1, 2]}]}`,
		"",
	)
	matches := a.Cases[0].Matches
	if len(matches) != 2 || agentsOf(matches[1].For("ana")) != "ana ana" || a.Cases[0].Metric != "hits" {
		t.Errorf("got %+v", a.Cases[0])
	}
	oneMatch := loadToy(t, `{game: signal, limits: {move_time: 1s}, cases: [{points: 1, linear: {full: 3}}]}`, "")
	if perMatch := a.LongestTime() - oneMatch.LongestTime(); perMatch != 6*time.Second {
		t.Errorf("two seats with 3 turns of 1s each may take %v", perMatch)
	}
}

func TestARivalPlaysEachStartFromEverySeat(t *testing.T) {
	a := loadToy(t, `{game: harvest, cases: [{points: 1, opponents: [bot], games: 6}]}`, "")
	var tables []string
	var starts []uint32
	for _, match := range a.Cases[0].Matches {
		spec := match.For("ana")
		tables = append(tables, agentsOf(spec))
		starts = append(starts, spec.GetCustom().GetSeed())
	}
	rotation := []string{"ana bot bot", "bot bot ana", "bot ana bot"}
	if !slices.Equal(tables, slices.Repeat(rotation, 2)) || !slices.Equal(starts, []uint32{1, 1, 1, 4, 4, 4}) {
		t.Errorf("got the tables %q, and the starts %v", tables, starts)
	}
	if title := a.Cases[0].Matches[1].Title; title != "Game 2 against bot, as player 3" || len(a.Warnings) > 0 {
		t.Errorf("got the title %q, and the warnings %q", title, a.Warnings)
	}

	uneven := loadToy(t, `{game: harvest, cases: [{points: 1, opponents: [bot], games: 4}]}`, "")
	if len(uneven.Warnings) != 1 || !strings.Contains(uneven.Warnings[0], "not a multiple of 3") {
		t.Errorf("got the warnings %q", uneven.Warnings)
	}
}

func TestSecondPlaceOfThreeIsHalfTheScoreAndNoWin(t *testing.T) {
	a := loadToy(
		t,
		`{game: harvest, cases: [{points: 1, opponents: [bot]}, {points: 1, opponents: [bot], metric: wins}]}`,
		"",
	)
	result := &matchv1.Result{Seats: []*matchv1.SeatResult{
		{Status: referee.StatusOK, Rank: 1, Outcome: referee.OutcomeWin},
		{Status: referee.StatusOK, Rank: 3, Outcome: referee.OutcomeLoss},
		{Status: referee.StatusOK, Rank: 2, Outcome: referee.OutcomeLoss},
	}}
	// The submission has seat 1, then seat 3, then seat 2.
	for i, want := range [][]float64{{100, 50, 0}, {100, 0, 0}} {
		var values []float64
		for _, match := range a.Cases[i].Matches {
			values = append(values, a.Cases[i].Value(match.Performance(result)))
		}
		if !slices.Equal(values, want) {
			t.Errorf("%s: got %v, want %v", a.Cases[i].Metric, values, want)
		}
	}
}

func TestACasesSettingsReplaceThoseAtTheTop(t *testing.T) {
	for name, keys := range map[string]string{"signal": "linear: {full: 3}", "harvest": "opponents: [bot]"} {
		cases := "cases: [{points: 1, " + keys + "}, {points: 1, settings: {rounds: 7}, " + keys + "}]\n"
		a := loadToy(t, "game: "+name+"\nsettings: {rounds: 5}\n"+cases, cases)
		for i, rounds := range []float64{5, 7, 5, 7} {
			setup := a.Cases[i].Matches[0].For("ana").GetCustom()
			if got := setup.GetSettings().AsMap()["rounds"]; got != rounds {
				t.Errorf("%s, case %d: got %v rounds, want %v", name, i+1, got, rounds)
			}
			if hidden := i >= 2; a.Cases[i].Hidden != hidden || (len(setup.GetSecret()) == 64) != hidden {
				t.Errorf("%s, case %d: got the secret %q", name, i+1, setup.GetSecret())
			}
		}
		if visible := a.Visible(); len(visible.Cases) != 2 || len(visible.Files()) != 1 {
			t.Errorf("%s: students get %d cases and %d files", name, len(visible.Cases), len(visible.Files()))
		}
	}
}

func TestMistakesInAToyGamesAssignmentAreNamed(t *testing.T) {
	const team, rivals = "game: signal\ncases:\n- points: 1\n  linear: {full: 3}\n", "game: harvest\ncases:\n- points: 1\n"
	for text, want := range map[string][]string{
		team + "  opponents: [bot]\n":                    {"assignment.yaml:5", "opponents means nothing"},
		team + "  metric: misses\n":                      {"assignment.yaml:4", "full must be below zero"},
		team + "  target: {hit: 1}\n":                    {"assignment.yaml:5", `no metric called "hit"`},
		team + "  needs: [Case 2]\n":                     {"assignment.yaml:5", "no case before this one"},
		team + "  matches:\n  - settings: {rounds: 0}\n": {"assignment.yaml:6", "from 1 to 1000 rounds"},
		team + "  metric: score\n":                       {"assignment.yaml:5", "use one of [hits misses steps passed]"},
		team + "  settings: {rounds: 0}\n":               {"assignment.yaml:5", "from 1 to 1000 rounds"},
		team + "settings: {rounds: 1001}\n":              {"assignment.yaml:5", "from 1 to 1000 rounds"},
		team + "settings: {rows: 2}\n":                   {"assignment.yaml:5", "rows is not a setting of signal: use rounds"},
		team + "  maps: meadow30\n":                      {"assignment.yaml:5", "maps is not a setting of signal"},
		rivals:                                           {"assignment.yaml:3", "name the case's opponents"},
		rivals + "  opponents: [bot]\n  seeds: [1, 1]\n": {"assignment.yaml:5", "must all differ"},
		"game: harvest\ntournament: {points: 1}\n":       {"harvest has no built-in opponent"},
	} {
		_, err := tryToy(text, "")
		for _, part := range want {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%sgot %v, want %q", text, err, part)
			}
		}
	}
}
