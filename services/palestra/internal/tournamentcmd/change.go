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

// tournamentChange is a command that changes one tournament.
type tournamentChange struct {
	ID uint32 `arg:"" help:"The tournament's id."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

type tournamentAnswer interface{ GetTournament() *refereev1.Tournament }

// show prints how far the tournament that a call answers with has got.
func (t *tournamentChange) show(ctx context.Context, c *console.Console, call func(*grpc.ClientConn) (tournamentAnswer, error)) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		answer, err := call(conn)
		if err != nil {
			return err
		}
		return c.PrintResponse(t.JSON, answer.GetTournament(), terminal.Tournaments(answer.GetTournament()))
	})
}

type tournamentCancelCommand struct{ tournamentChange }

func (tournamentCancelCommand) Help() string {
	return `Running its file again resumes it.

Example:
  palestra tournament cancel 1 --server host:7400`
}

func (t *tournamentCancelCommand) Run(ctx context.Context, c *console.Console) error {
	return t.show(ctx, c, func(conn *grpc.ClientConn) (tournamentAnswer, error) {
		return refereev1.NewRefereeServiceClient(conn).CancelTournament(ctx, &refereev1.CancelTournamentRequest{Id: t.ID})
	})
}

// entrantChange is a command about one entrant of a tournament.
type entrantChange struct {
	tournamentChange
	Name string `arg:"" help:"The entrant's name."`
}

type tournamentWithdrawCommand struct{ entrantChange }

func (tournamentWithdrawCommand) Help() string {
	return `Example:
  palestra tournament withdraw 1 bot`
}

func (t *tournamentWithdrawCommand) Run(ctx context.Context, c *console.Console) error {
	return t.show(ctx, c, func(conn *grpc.ClientConn) (tournamentAnswer, error) {
		return refereev1.NewRefereeServiceClient(conn).WithdrawEntrant(ctx, &refereev1.WithdrawEntrantRequest{TournamentId: t.ID, Name: t.Name})
	})
}

type tournamentReplayCommand struct {
	entrantChange
	Agent string `placeholder:"SPEC" help:"Its agent from now on, such as its folder once that is mended."`
}

func (tournamentReplayCommand) Help() string {
	return `It also takes back an entrant that was withdrawn. With no server, run the file again to play the games; after --agent, name that agent in the file first, or the run starts a new tournament.

Example:
  palestra tournament replay 1 bot --agent ./bot`
}

func (t *tournamentReplayCommand) Run(ctx context.Context, c *console.Console) error {
	return t.show(ctx, c, func(conn *grpc.ClientConn) (_ tournamentAnswer, err error) {
		request := &refereev1.ReplayEntrantRequest{TournamentId: t.ID, Name: t.Name}
		if t.Agent != "" {
			if request.Agent, err = t.Player(c, conn).Stage(ctx, local.Address(t.Agent)); err != nil {
				return nil, console.BadInput(err)
			}
		}
		return refereev1.NewRefereeServiceClient(conn).ReplayEntrant(ctx, request)
	})
}

type tournamentTicketCommand struct{ entrantChange }

func (tournamentTicketCommand) Help() string {
	return `The old ticket stops working.

Example:
  palestra tournament ticket 1 laptop --server host:7400`
}

func (t *tournamentTicketCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		answer, err := refereev1.NewRefereeServiceClient(conn).ReissueTicket(ctx, &refereev1.ReissueTicketRequest{TournamentId: t.ID, Name: t.Name})
		if err != nil {
			return err
		}
		return c.PrintResponse(t.JSON, answer.GetTicket(), t.Invitation(answer.GetTicket())+"\n")
	})
}
