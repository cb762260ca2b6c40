package web

import (
	"maps"
	"net/url"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// matchTable is what the template "match-table" shows.
type matchTable struct {
	Matches []*refereev1.Match
	Now     time.Time
	// Score and Scenario describe a match.
	Score, Scenario func(*refereev1.Match) string
}

func (s *Site) matches(v *Visit) error {
	query := v.R.URL.Query()
	filter := &refereev1.ListMatchesRequest{
		Game: text(query, "game"), State: text(query, "state"), PageToken: text(query, "page"),
		Agent: text(query, "agent"), Opponent: text(query, "opponent"), Scenario: text(query, "scenario"),
	}
	if number := text(query, "tournament"); number != "" {
		id, err := strconv.ParseUint(number, 10, 32)
		if err != nil {
			return status.Errorf(codes.InvalidArgument, "a tournament goes by its number, not by %.40q", number)
		}
		filter.TournamentId = uint32(id)
	}
	list, err := s.referee.ListMatches(v.Context(), filter)
	if err != nil {
		return err
	}
	running, err := s.running(v, filter)
	if err != nil {
		return err
	}
	words := filter.GetGame() + filter.GetState() + filter.GetAgent() + filter.GetOpponent()
	return v.render("Matches", "matches", map[string]any{
		"Filter":   filter,
		"Filtered": words != "" || filter.GetTournamentId() != 0,
		"Running":  running,
		"Games":    s.games.Names(),
		"States":   []string{"queued", "running", "finished", "parked", "cancelled"},
		"Table":    matchTable{Matches: list.GetMatches(), Now: s.now(), Score: s.score, Scenario: s.scenario},
		"Pages":    pagesOf(v.R.URL, list.GetNextPageToken()),
	})
}

// running returns a few matches that fit a filter and are being played. In a list
// from the newest, they would be behind all that are queued.
func (s *Site) running(v *Visit, filter *refereev1.ListMatchesRequest) ([]*refereev1.Match, error) {
	list, err := s.referee.ListMatches(v.Context(), &refereev1.ListMatchesRequest{
		TournamentId: filter.GetTournamentId(),
		Game:         filter.GetGame(),
		Agent:        filter.GetAgent(),
		State:        "running",
		PageSize:     8,
	})
	return list.GetMatches(), err
}

// text returns a parameter as a protobuf string can hold it.
func text(query url.Values, name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(query.Get(name), "\uFFFD"))
}

// pages are the addresses of a list's other pages, or empty where there is none.
type pages struct{ Newest, Older string }

func pagesOf(address *url.URL, nextToken string) (p pages) {
	query := address.Query()
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	if query.Has("page") {
		query.Del("page")
		p.Newest = address.Path + "?" + query.Encode()
	}
	if nextToken != "" {
		query.Set("page", nextToken)
		p.Older = address.Path + "?" + query.Encode()
	}
	return p
}
