package web

import (
	"fmt"
	"io"
	"net/url"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/internal/ui/scoreboard"
)

func (s *Site) tournaments(v *Visit) error {
	list, err := s.referee.ListTournaments(
		v.Context(),
		&refereev1.ListTournamentsRequest{PageToken: text(v.R.URL.Query(), "page")},
	)
	if err != nil {
		return err
	}
	return v.render("Tournaments", "tournaments", map[string]any{
		"Tournaments": list.GetTournaments(), "Now": s.now(), "Pages": pagesOf(v.R.URL, list.GetNextPageToken()),
	})
}

func (s *Site) findTournament(v *Visit) (*refereev1.Tournament, error) {
	id, err := v.ID()
	if err != nil {
		return nil, err
	}
	found, err := s.referee.GetTournament(v.Context(), &refereev1.GetTournamentRequest{Id: id})
	return found.GetTournament(), err
}

func (s *Site) tournament(v *Visit) error {
	t, err := s.findTournament(v)
	if err != nil {
		return err
	}
	running, err := s.running(v, &refereev1.ListMatchesRequest{TournamentId: t.GetId()})
	if err != nil {
		return err
	}
	standings, err := tournament.NewReport(s.games, t.GetStandings())
	if err != nil {
		return err
	}
	tables, err := scoreboard.Body(standings, func(games scoreboard.Games) string {
		query := url.Values{"tournament": {fmt.Sprint(t.GetId())}, "agent": {games.Agent}, "state": {"finished"}}
		if games.Opponent != "" {
			query.Set("opponent", games.Opponent)
		}
		if games.Scenario != "" {
			query.Set("scenario", games.Scenario)
		}
		return "/matches?" + query.Encode()
	})
	if err != nil {
		return err
	}
	return v.render(t.GetName(), "tournament", map[string]any{"Tournament": t, "Tables": tables, "Running": running})
}

func (s *Site) tournamentFile(v *Visit) error {
	name := v.R.PathValue("file")
	write := map[string]func(tournament.Report, io.Writer) error{
		"standings.html": scoreboard.Export,
		"standings.csv":  tournament.Report.WriteCSV,
		"cross.csv":      tournament.Report.WriteCrossCSV,
	}[name]
	if write == nil {
		return status.Error(codes.NotFound, "a tournament's files are standings.html, standings.csv and cross.csv")
	}
	t, err := s.findTournament(v)
	if err != nil {
		return err
	}
	standings, err := tournament.NewReport(s.games, t.GetStandings())
	if err != nil {
		return err
	}
	return v.Download(
		fmt.Sprintf("tournament-%d-%s", t.GetId(), name),
		func(w io.Writer) error { return write(standings, w) },
	)
}
