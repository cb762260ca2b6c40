package terminal_test

import (
	"strings"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game/knights"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

// pairsOf counts a series from A's results, with the sides swapped after each game.
func pairsOf(results string) *terminal.Pairs {
	var pairs terminal.Pairs
	for n, letter := range results {
		outcomes := map[rune][2]string{'W': {"win", "loss"}, 'D': {"draw", "draw"}, 'L': {"loss", "win"}}[letter]
		seats := make([]*matchv1.SeatResult, 2)
		seats[n%2] = &matchv1.SeatResult{Agent: "new", Status: "ok", Outcome: outcomes[0]}
		seats[1-n%2] = &matchv1.SeatResult{Agent: "old", Status: "ok", Outcome: outcomes[1]}
		pairs.Add(n, terminal.NewLine(knights.Kind{}, nil, &matchv1.Result{Seats: seats}))
	}
	return &pairs
}

func TestEloIsOfWholePairs(t *testing.T) {
	results := strings.Repeat(
		"LL",
		34,
	) + strings.Repeat(
		"DL",
		54,
	) + strings.Repeat(
		"WL",
		60,
	) + strings.Repeat(
		"DD",
		3,
	) +
		strings.Repeat(
			"DW",
			64,
		) + strings.Repeat(
		"WW",
		75,
	) + "L"
	got, want := pairsOf(
		results,
	).Elo(),
		"Elo of new against old: +56 ± 28 (95%, from 290 pairs); likelihood of superiority 100.0%\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := pairsOf("W").Elo(); got != "" {
		t.Errorf("half a pair gave %q", got)
	}
}

func TestFindingsAreTold(t *testing.T) {
	test := rating.SPRT{Model: rating.Logistic, Elo1: 30, Alpha: 0.05, Beta: 0.05}
	for results, want := range map[string]string{
		"W":                      "SPRT: undecided: more games are needed (LLR 0.00, bounds -2.94 and 2.94)",
		strings.Repeat("WW", 35): "undecided",
		strings.Repeat("WW", 36): "H1 accepted: new leads old by more than 0 Elo",
		strings.Repeat("WL", 36): "H0 accepted: new does not lead old by as much as 30 Elo",
	} {
		if got := pairsOf(results).Test(test).String(); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", results, got, want)
		}
	}
}

func TestANormalizedTestTellsTheLeadInItsUnit(t *testing.T) {
	results := strings.Repeat(
		"LL",
		34,
	) + strings.Repeat(
		"DL",
		54,
	) + strings.Repeat(
		"DD",
		63,
	) + strings.Repeat(
		"DW",
		64,
	) + strings.Repeat(
		"WW",
		75,
	)
	got := pairsOf(results).Test(rating.SPRT{Model: rating.Normalized, Elo1: 30, Alpha: 0.05, Beta: 0.05}).String()
	if !strings.Contains(got, "the lead is +58 ± 28 normalized Elo") {
		t.Errorf("got %q", got)
	}
}
