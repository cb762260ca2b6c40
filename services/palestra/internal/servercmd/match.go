package servercmd

import (
	"context"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Match is `palestra match`.
type Match struct {
	List   matchListCommand   `cmd:"" help:"List matches, from the newest."`
	Get    matchGetCommand    `cmd:"" help:"Show a match, and save its record."`
	Cancel matchCancelCommand `cmd:"" help:"Cancel a match."`
	Retry  matchRetryCommand  `cmd:"" help:"Queue a parked or cancelled match again."`
}

// Help returns the details and examples for --help.
func (Match) Help() string {
	return `Examples:
  palestra match list --state parked
  palestra match get 12 --record game.jsonl`
}

// maxPageSize keeps any --limit within the range of the request's field.
const maxPageSize = 1 << 16

type matchListCommand struct {
	Tournament uint32 `placeholder:"ID" help:"Only this tournament's."`
	Game       string `help:"Only this game's."`
	State      string `help:"Only those that are queued, running, finished, parked or cancelled."`
	Agent      string `placeholder:"NAME" help:"Only this agent's."`
	Limit      int    `default:"50" help:"At most this many."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (matchListCommand) Help() string { return Match{}.Help() }

func (m *matchListCommand) Run(ctx context.Context, c *console.Console) error {
	return m.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.ListMatchesRequest{
			TournamentId: m.Tournament,
			Game:         m.Game,
			State:        m.State,
			Agent:        m.Agent,
		}
		all := &refereev1.ListMatchesResponse{}
		for len(all.GetMatches()) < m.Limit {
			request.PageSize = uint32(min(m.Limit-len(all.GetMatches()), maxPageSize))
			page, err := refereev1.NewRefereeServiceClient(conn).ListMatches(ctx, request)
			if err != nil {
				return err
			}
			all.Matches = append(all.Matches, page.GetMatches()...)
			request.PageToken = page.GetNextPageToken()
			if request.GetPageToken() == "" {
				break
			}
		}
		return c.PrintResponse(m.JSON, all, terminal.Matches(c.Games, all.GetMatches()...))
	})
}

// oneMatch has the arguments of a command about one match.
type oneMatch struct {
	ID uint32 `arg:"" help:"The match's id."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (oneMatch) Help() string { return Match{}.Help() }

type matchResponse interface{ GetMatch() *refereev1.Match }

// show prints the match in a call's response.
func (m *oneMatch) show(
	ctx context.Context, c *console.Console, call func(refereev1.RefereeServiceClient) (matchResponse, error),
) error {
	return m.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		response, err := call(refereev1.NewRefereeServiceClient(conn))
		if err != nil {
			return err
		}
		return c.PrintResponse(m.JSON, response.GetMatch(), terminal.Matches(c.Games, response.GetMatch()))
	})
}

type matchGetCommand struct {
	oneMatch
	Record string `placeholder:"FILE" help:"Save its record, with the agents' logs."`
}

func (m *matchGetCommand) Run(ctx context.Context, c *console.Console) error {
	return m.show(ctx, c, func(client refereev1.RefereeServiceClient) (matchResponse, error) {
		if m.Record != "" {
			record, err := remote.RecordToSave(ctx, client, m.ID)
			if err == nil {
				err = recordfile.Save(m.Record, record)
			}
			if err != nil {
				return nil, err
			}
		}
		return client.GetMatch(ctx, &refereev1.GetMatchRequest{Id: m.ID})
	})
}

type matchCancelCommand struct{ oneMatch }

func (m *matchCancelCommand) Run(ctx context.Context, c *console.Console) error {
	return m.show(ctx, c, func(client refereev1.RefereeServiceClient) (matchResponse, error) {
		return client.CancelMatch(ctx, &refereev1.CancelMatchRequest{Id: m.ID})
	})
}

type matchRetryCommand struct{ oneMatch }

func (m *matchRetryCommand) Run(ctx context.Context, c *console.Console) error {
	return m.show(ctx, c, func(client refereev1.RefereeServiceClient) (matchResponse, error) {
		return client.RetryMatch(ctx, &refereev1.RetryMatchRequest{Id: m.ID})
	})
}
