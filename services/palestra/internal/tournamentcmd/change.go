package tournamentcmd

import (
	"context"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// tournamentChange has the arguments of a command that changes one tournament.
type tournamentChange struct {
	ID uint32 `arg:"" help:"The tournament's id."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

type tournamentResponse interface{ GetTournament() *refereev1.Tournament }

// show prints the progress of the tournament in a call's response.
func (t *tournamentChange) show(
	ctx context.Context, c *console.Console, call func(*grpc.ClientConn) (tournamentResponse, error),
) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		response, err := call(conn)
		if err != nil {
			return err
		}
		return c.PrintResponse(t.JSON, response.GetTournament(), terminal.Tournaments(response.GetTournament()))
	})
}

type cancelCommand struct{ tournamentChange }

// Help returns the details and examples for --help.
func (cancelCommand) Help() string {
	return `Running its file again resumes it.

Example:
  palestra tournament cancel 1 --server host:7400`
}

func (t *cancelCommand) Run(ctx context.Context, c *console.Console) error {
	return t.show(ctx, c, func(conn *grpc.ClientConn) (tournamentResponse, error) {
		request := &refereev1.CancelTournamentRequest{Id: t.ID}
		return refereev1.NewRefereeServiceClient(conn).CancelTournament(ctx, request)
	})
}

// entrantChange has the arguments of a command about one entrant of a tournament.
type entrantChange struct {
	tournamentChange
	Name string `arg:"" help:"The entrant's name."`
}

type withdrawCommand struct{ entrantChange }

// Help returns the details and examples for --help.
func (withdrawCommand) Help() string {
	return `Example:
  palestra tournament withdraw 1 bot`
}

func (t *withdrawCommand) Run(ctx context.Context, c *console.Console) error {
	return t.show(ctx, c, func(conn *grpc.ClientConn) (tournamentResponse, error) {
		request := &refereev1.WithdrawEntrantRequest{TournamentId: t.ID, Name: t.Name}
		return refereev1.NewRefereeServiceClient(conn).WithdrawEntrant(ctx, request)
	})
}

type replayCommand struct {
	entrantChange
	Agent string `placeholder:"SPEC" help:"Its agent from now on, such as its folder once that is fixed."`
}

// Help returns the details and examples for --help.
func (replayCommand) Help() string {
	return `It also takes back an entrant that was withdrawn. With no server, run the file again
to play the games; after --agent, name that agent in the file first,
or the run starts a new tournament.

Example:
  palestra tournament replay 1 bot --agent ./bot`
}

func (t *replayCommand) Run(ctx context.Context, c *console.Console) error {
	return t.show(ctx, c, func(conn *grpc.ClientConn) (_ tournamentResponse, err error) {
		request := &refereev1.ReplayEntrantRequest{TournamentId: t.ID, Name: t.Name}
		if t.Agent != "" {
			if request.Agent, err = t.Player(c, conn).Stage(ctx, local.Address(t.Agent)); err != nil {
				return nil, console.BadInput(err)
			}
		}
		return refereev1.NewRefereeServiceClient(conn).ReplayEntrant(ctx, request)
	})
}

type ticketCommand struct{ entrantChange }

// Help returns the details and examples for --help.
func (ticketCommand) Help() string {
	return `The old ticket stops working.

Example:
  palestra tournament ticket 1 laptop --server host:7400`
}

func (t *ticketCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.ReissueTicketRequest{TournamentId: t.ID, Name: t.Name}
		response, err := refereev1.NewRefereeServiceClient(conn).ReissueTicket(ctx, request)
		if err != nil {
			return err
		}
		return c.PrintResponse(t.JSON, response.GetTicket(), t.Invitation(response.GetTicket())+"\n")
	})
}
