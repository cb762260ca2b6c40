package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

func TestMatchIsWatchedLive(t *testing.T) {
	s := start(t)
	tab := s.signIn()
	tab.Await("#list .empty")
	s.await(s.queue("quick=greedy", "other=random"))
	id := s.queue(markup+"=held", "other=random")
	tab.Until(
		`document.querySelectorAll("#list tbody tr").length === 2 && document.querySelector("#list td .badge")?.textContent === "running"`,
	)

	expect(t, "what is playing", tab.Text(".playing a"), markup+" vs other")

	tab.Open(s.url + "/workers")
	expect(t, "the worker's match", tab.Text("#list tbody a"), fmt.Sprint("#", id))

	tab.Open(s.url + "/matches")
	tab.Click("input[name=agent]")
	tab.Press(markup + kb.Enter)
	tab.Until(`location.search.includes("agent=")`)
	expect(t, "the filtered list", fmt.Sprint(tab.Texts("#list .agents")), "["+markup+" vs other]")

	tab.Click("#list .agents a")
	tab.Until(`document.getElementById("step")?.value === "1"`)
	s.moves <- struct{}{}
	tab.Until(`step.value === "3"`)
	close(s.moves)
	result := s.await(id).GetResult()
	tab.Await("#viewer[data-state=finished]")
	tab.Until(fmt.Sprintf(`step.value === "%d"`, result.GetSteps()))
	expect(
		t,
		"captures",
		strings.Fields(tab.Text("#player-2 .captures"))[0],
		fmt.Sprint(result.GetSeats()[1].GetMetrics()["captures"]),
	)

	// A link to a step survives signing in.
	tab.Click(".account form button")
	tab.Await("#sign-in")
	tab.Open(fmt.Sprintf("%s/matches/%d#step=7", s.url, id))
	tab.Click("input[name=token]")
	tab.Press(s.token + kb.Enter)
	tab.Until(`document.getElementById("step")?.value === "7"`)
	expect(t, "the heading", tab.Text("h1"), markup+" vs other")
}

func TestCancelledMatchSaysSo(t *testing.T) {
	s := start(t)
	tab := s.signIn()
	id := s.queue("a=held", "b=random")
	tab.Open(fmt.Sprint(s.url, "/matches/", id))
	tab.Await(".match-page")
	must(s.client.CancelMatch(t.Context(), &refereev1.CancelMatchRequest{Id: id}))
	expect(t, "the live page", tab.Text("#problem"), "The match is cancelled.")
	tab.Open(fmt.Sprint(s.url, "/matches/", id))
	expect(t, "the state", tab.Text("h1 .badge"), "cancelled")
}

func TestTournamentUpdatesItself(t *testing.T) {
	s := start(t)
	tab := s.signIn()
	id := must(
		s.client.CreateTournament(
			t.Context(),
			&refereev1.CreateTournamentRequest{Definition: &refereev1.TournamentDefinition{
				Name:   markup,
				Game:   "knights",
				Format: "round-robin",
				Games:  2,
				Seed:   1,
				Clock:  slowClock(),
				Entrants: []*refereev1.Entrant{
					{Name: "greedy", Agent: "greedy"},
					{Name: markup, Agent: "random"},
					{Name: "held", Agent: "held"},
				},
			}},
		),
	).GetTournament().
		GetId()
	tab.Open(s.url + "/tournaments")
	tab.Click("#list tbody a")
	tab.Await("#tournament[data-live]")
	close(s.moves)
	tab.Await("#tournament:not([data-live])")
	expect(t, "the progress", tab.Text("#progress"), "6 of 6 matches played")

	standings := must(
		s.client.GetTournament(t.Context(), &refereev1.GetTournamentRequest{Id: id}),
	).GetTournament().
		GetStandings()
	saved := filepath.Join(t.TempDir(), "standings.html")
	must(
		0,
		os.WriteFile(saved, []byte(s.ask(s.token, fmt.Sprintf("/tournaments/%d/standings.html", id), nil).body), 0o644),
	)
	expectStandings(t, tab, standings)
	tab.Open("file://" + filepath.ToSlash(saved))
	expectStandings(t, tab, standings)
}

func expectStandings(t *testing.T, tab *browser.Tab, s *refereev1.Standings) {
	t.Helper()
	tab.Resize(1366, 860)
	expect(t, "the name", strings.HasPrefix(tab.Text("h1"), markup), true)
	// Each bar's middle and length, as drawn.
	bars := browser.Eval[[][2]float64](
		tab,
		`[...document.querySelectorAll(".interval")].map(bar => bar.getBBox()).map(b => [b.x + b.width / 2, b.width])`,
	)
	first, last := s.GetStandings()[0].GetElo(), s.GetStandings()[len(bars)-1].GetElo()
	pixels := (bars[0][0] - bars[len(bars)-1][0]) / (first.GetValue() - last.GetValue())

	for i, row := range s.GetStandings() {
		want := []string{
			fmt.Sprint(row.GetRank()),
			row.GetAgent(),
			fmt.Sprintf("%.1f", row.GetPoints()),
			fmt.Sprintf("%+.0f ±\u00a0%.0f", row.GetElo().GetValue(), row.GetElo().GetMargin()),
		}
		if got := tab.Texts(fmt.Sprintf("#standings tbody tr:nth-child(%d) > *", i+1))[:4]; !slices.Equal(got, want) {
			t.Errorf("row %d is %q, want %q", i+1, got, want)
		}
		if length := 2 * row.GetElo().GetMargin() * pixels; bars[i][1] < 0.97*length || bars[i][1] > 1.03*length {
			t.Errorf("row %d's bar is %.0f pixels long, want %.0f", i+1, bars[i][1], length)
		}
		cross := s.GetCrossTable().GetRows()[i]
		for column, got := range tab.Texts(fmt.Sprintf("#cross tbody tr:nth-child(%d) td", i+1)) {
			if column != i {
				expect(
					t,
					"a cell of the cross table",
					got,
					fmt.Sprintf("%g/%d", cross.GetPoints()[column], cross.GetGames()[column]),
				)
			}
		}
	}
	tab.Resize(360, 700)
	expect(t, "the width on a phone", browser.Eval[bool](tab, "document.documentElement.scrollWidth <= 360"), true)
}
