package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

// playOut plays a tournament, and returns the address of its page.
func (s *server) playOut(definition *refereev1.TournamentDefinition) string {
	definition.Name = "League"
	definition.Clock = slowClock()
	created := must(
		s.client.CreateTournament(s.t.Context(), &refereev1.CreateTournamentRequest{Definition: definition}),
	)
	id := created.GetTournament().GetId()
	must(remote.FollowTournament(s.t.Context(), s.client, id, func(*refereev1.Tournament) {}))
	return fmt.Sprint(s.url, "/tournaments/", id)
}

func TestAForfeitNamesWhoFailedAndHasNoScore(t *testing.T) {
	s := start(t)
	tab := s.signIn()
	broken := &matchv1.Seat{Name: "broken", Agent: "run:" + need.Program(t, "false"), Clock: slowClock()}
	spec := knightstest.Spec(1, broken, &matchv1.Seat{Name: "other", Agent: "random", Clock: slowClock()})
	s.await(must(s.client.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: spec})).GetMatch().GetId())
	tab.Open(s.url + "/matches")
	result := strings.Join(strings.Fields(tab.Text("#list tbody td:nth-child(3)")), " ")
	expect(t, "the result", result, "forfeit broken: did not start")
	expect(t, "the winner", tab.Text("#list .agents b"), "other")
}

func TestACellOfTheCrossTableLeadsToItsGames(t *testing.T) {
	s := start(t)
	tab := s.signIn()
	const long = "A Team With A Name That Goes On And On, Group 12"
	tab.Open(s.playOut(&refereev1.TournamentDefinition{
		Game:   "knights",
		Format: "round-robin",
		Games:  2,
		Seed:   1,
		Entrants: []*refereev1.Entrant{
			{Name: "a", Agent: "greedy"},
			{Name: "b", Agent: "random"},
			{Name: long, Agent: "random"},
		},
	}))
	for _, width := range []int64{360, 800, 1366} {
		tab.Resize(width, 700)
		lines := browser.Eval[int](tab, `Math.max(...[...document.querySelectorAll("#standings .name a")]
			.map((name) => name.getClientRects().length))`)
		if lines > 2 {
			t.Errorf("a name takes %d lines in a window of %d pixels", lines, width)
		}
	}
	tab.CheckAccessibility()
	tab.Follow(`#cross a[href*="agent=a&opponent=b&"]`)
	expect(t, "the games", fmt.Sprint(tab.Texts("#list .agents")), "[b vs a a vs b]")
}

func TestATeamsMatchesShowTheirMapAndSeed(t *testing.T) {
	s := start(t)
	tab := s.signIn()
	rows := must(maps.Load("valley30")).Rows
	page := s.playOut(&refereev1.TournamentDefinition{
		Game: "belkan", Format: "maps", Ruleset: "mapping", Steps: 2, Seeds: []uint32{7, 9},
		Maps:     []*refereev1.TournamentMap{{Name: "lake", Rows: rows}, {Name: "hill", Rows: rows}},
		Entrants: []*refereev1.Entrant{{Name: "a", Agent: "random"}, {Name: "b", Agent: "random"}},
	})
	tab.Open(page)
	tab.CheckAccessibility()
	tab.Follow(`#cross a[href*="agent=a&scenario=hill&"]`)
	expect(t, "the cell's matches", fmt.Sprint(tab.Texts("#list .agents")), "[a hill, seed 9 a hill, seed 7]")

	// A player could work out the world from a seed.
	seen := s.ask(s.player("a"), "/matches?tournament=1", nil).body
	expect(t, "a player sees the map", strings.Contains(seen, ">hill<"), true)
	expect(t, "a player sees a seed", strings.Contains(seen, "seed 9"), false)

	spec := belkantest.Spec(
		5,
		belkan.Mapping,
		"moor",
		rows,
		&matchv1.Seat{Name: "c", Agent: "random", Clock: slowClock()},
	)
	spec.GetBelkan().Steps = 2
	s.await(must(s.client.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: spec})).GetMatch().GetId())
	tab.Open(s.url + "/matches")
	expect(t, "a match of its own", tab.Text("#list .agents"), "c moor, seed 5")
}

func TestARevokedTokenLeadsToSigningIn(t *testing.T) {
	s := start(t)
	tab := chromium.Tab(t)
	tab.Open(s.url + "/sign-in#token=" + s.player("ana"))
	tab.Follow("#sign-in.linked button")
	tab.Await("#list[data-live]")
	must(s.admin.RevokeToken(t.Context(), &refereev1.RevokeTokenRequest{Name: "ana"}))
	tab.Await("#sign-in")
	expect(
		t,
		"the notice",
		tab.Text("#sign-in .notice"),
		"Your token no longer works: it may have been revoked or replaced.",
	)
}
