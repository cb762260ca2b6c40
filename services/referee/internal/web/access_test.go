package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func TestPagesFollowTheAccessRules(t *testing.T) {
	s := start(t)
	id := s.await(s.queue("private=greedy", "other=random")).GetId()
	ana := s.player("ana")

	match := fmt.Sprint("/matches/", id)
	for path, want := range map[string][2]int{ // for the admin, and for a player
		"/matches":                     {200, 200},
		"/tournaments":                 {200, 200},
		"/workers":                     {200, 403},
		match:                          {200, 404},
		match + "/replay.html":         {200, 404},
		match + "/record.jsonl":        {200, 404},
		"/matches/99":                  {404, 404},
		"/matches/x":                   {404, 404},
		"/matches?tournament=x":        {400, 400},
		"/matches?page=x":              {400, 400},
		"/matches?agent=%ff":           {200, 200},
		"/tournaments/9":               {404, 404},
		"/tournaments/9/standings.csv": {404, 404},
		"/nowhere":                     {404, 404},
	} {
		asAdmin, asPlayer, asNobody := s.ask(s.token, path, nil), s.ask(ana, path, nil), s.ask("", path, nil)
		expect(t, path, [2]int{asAdmin.status, asPlayer.status}, want)
		expect(t, path+" tells a player of another's match", strings.Contains(asPlayer.body, "private"), false)
		expect(t, path+" with no token", asNobody.header.Get("Location"), "/sign-in?next="+url.QueryEscape(path))
		expect(
			t,
			path+" has a policy",
			strings.HasPrefix(asAdmin.header.Get("Content-Security-Policy"), "default-src 'none'"),
			true,
		)
	}
	events := s.ask(ana, match+"/events", nil).body
	if strings.Contains(events, "event: frames") || !strings.Contains(events, "event: problem") {
		t.Errorf("a player's events of another's match are %q", events)
	}
	record := must(referee.ReadText(strings.NewReader(s.ask(s.token, match+"/record.jsonl", nil).body)))
	must(0, builtin.Catalog().Verify(t.Context(), record))

	must(s.admin.Prune(t.Context(), &refereev1.PruneRequest{BeforeTime: timestamppb.New(time.Now().Add(time.Hour))}))
	expect(
		t,
		"a pruned match",
		strings.Contains(s.ask(s.token, match, nil).body, "has been pruned; its result remains."),
		true,
	)

	must(s.admin.RevokeToken(t.Context(), &refereev1.RevokeTokenRequest{Name: "ana"}))
	expect(t, "a revoked token", s.ask(ana, "/matches", nil).status, http.StatusSeeOther)
}

func TestPlayerSeesOnlyTheResultOfABelkanTournament(t *testing.T) {
	s := start(t)
	valley := must(maps.Load(maps.Default))
	must(
		s.client.CreateTournament(
			t.Context(),
			&refereev1.CreateTournamentRequest{Definition: &refereev1.TournamentDefinition{
				Name:     "walk",
				Game:     "belkan",
				Format:   "maps",
				Ruleset:  "missions",
				Steps:    50,
				Seeds:    []uint32{1},
				Clock:    slowClock(),
				Maps:     []*refereev1.TournamentMap{{Name: "hidden", Rows: valley.Rows}},
				Entrants: []*refereev1.Entrant{{Name: "ana", Agent: "astar"}, {Name: "bo", Agent: "random"}},
			}},
		),
	)
	s.await(1)
	ana := s.player("ana")
	const frames = `<template id="frames">H4sI`
	expect(t, "the admin gets the frames", strings.Contains(s.ask(s.token, "/matches/1", nil).body, frames), true)
	body := s.ask(ana, "/matches/1", nil).body
	if strings.Contains(body, frames) || !strings.Contains(body, "% of the map") {
		t.Errorf("a player's page has the frames, or lacks the result:\n%s", body)
	}
	expect(t, "a player's replay", s.ask(ana, "/matches/1/replay.html", nil).status, http.StatusForbidden)
	expect(t, "a player's events", strings.Contains(s.ask(ana, "/matches/1/events", nil).body, "event: frames"), false)
	expect(t, "a player's standings", s.ask(ana, "/tournaments/1", nil).status, http.StatusOK)
}

func TestSignIn(t *testing.T) {
	s := start(t)
	for next, want := range map[string]string{
		"/matches?agent=a": "/matches?agent=a", "": "/",
		"//other.example": "/", "https://other.example": "/", `/\other.example`: "/", "/a/../\\other.example": "/", "/\t/other.example": "/",
	} {
		signedIn := s.ask("", "/sign-in", url.Values{"token": {" " + s.token + "\n"}, "next": {next}})
		expect(t, "going on to "+next, signedIn.header.Get("Location"), want)
		cookie := must(http.ParseSetCookie(signedIn.header.Get("Set-Cookie")))
		expect(
			t,
			"the cookie",
			fmt.Sprint(cookie.Value, cookie.HttpOnly, cookie.SameSite),
			fmt.Sprint(s.token, true, http.SameSiteLaxMode),
		)
	}
	for what, refused := range map[string]answer{
		"a wrong token":            s.ask("", "/sign-in", url.Values{"token": {"wrong"}}),
		"no token at all":          s.ask("", "/sign-in", url.Values{"token": {"ñ " + markup}}),
		"too long a form":          s.ask("", "/sign-in", url.Values{"token": {s.token}, "next": {strings.Repeat("x", 10_000)}}),
		"signing in from outside":  s.ask("", "/sign-in", url.Values{"token": {s.token}}, "Sec-Fetch-Site", "cross-site"),
		"signing out from outside": s.ask(s.token, "/sign-out", url.Values{}, "Origin", "http://other.example"),
	} {
		expect(t, what, fmt.Sprint(refused.status, refused.header.Get("Set-Cookie")), "403")
	}
}
