// Package tournamentcmd has the `palestra tournament` commands.
package tournamentcmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Command is `palestra tournament`.
type Command struct {
	Init     initCommand     `cmd:"" help:"Write a tournament file to start from."`
	Run      runCommand      `cmd:"" help:"Play a tournament, or resume it."`
	List     listCommand     `cmd:"" help:"List tournaments, from the newest."`
	Show     showCommand     `cmd:"" help:"Print a tournament's standings so far."`
	Cancel   cancelCommand   `cmd:"" help:"Cancel the games that are not finished."`
	Withdraw withdrawCommand `cmd:"" help:"Take an entrant out."`
	Replay   replayCommand   `cmd:"" help:"Play an entrant's games again."`
	Ticket   ticketCommand   `cmd:"" help:"Give an entrant that dials in a new ticket."`
}

// Help returns the details and examples for --help.
func (Command) Help() string {
	return `Example:
  palestra tournament init
  palestra tournament run tournament.yaml`
}

type initCommand struct {
	File string `arg:"" default:"tournament.yaml" help:"Where to write it. Default: ${default}."`
	Game string `default:"${game}" help:"${games}."`
}

// Help returns the details and examples for --help.
func (initCommand) Help() string {
	return `Example:
  palestra tournament init cup.yaml --game ${other_game}`
}

func (t *initCommand) Run(c *console.Console) error {
	kind, err := c.Games.Named(t.Game)
	if err != nil {
		return console.BadInput(err)
	}
	text, err := tournament.Template(kind)
	if err != nil {
		return console.BadInput(err)
	}
	if _, err := os.Lstat(t.File); !errors.Is(err, fs.ErrNotExist) {
		return console.BadInput(fmt.Errorf("%s exists: name another file", t.File))
	}
	if err := atomicfile.WriteBytes(t.File, 0o644, text); err != nil {
		return err
	}
	c.Say("Wrote %s. Play it with: palestra tournament run %[1]s", t.File)
	return nil
}

type listCommand struct {
	Limit uint32 `default:"50" help:"At most this many, up to 500."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (listCommand) Help() string {
	return `Example:
  palestra tournament list --server host:7400`
}

func (t *listCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.ListTournamentsRequest{PageSize: t.Limit}
		list, err := refereev1.NewRefereeServiceClient(conn).ListTournaments(ctx, request)
		if err != nil {
			return err
		}
		return c.PrintResponse(t.JSON, list, terminal.Tournaments(list.GetTournaments()...))
	})
}

type showCommand struct {
	ID uint32 `arg:"" help:"The tournament's id."`
	standingsFlags
	flags.Referee
}

// Help returns the details and examples for --help.
func (showCommand) Help() string {
	return `Example:
  palestra tournament show 1 --csv standings.csv`
}

func (t *showCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.GetTournamentRequest{Id: t.ID}
		response, err := refereev1.NewRefereeServiceClient(conn).GetTournament(ctx, request)
		if err != nil {
			return err
		}
		return t.write(c, response.GetTournament())
	})
}
