// Package cli is the palestra program: it parses the command line, runs one command, and turns
// its error into an exit status. Each group of commands has a package beside this one.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/palestra/internal/agentcmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/belkan"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/coursecmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/gradecmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/knights"
	"github.com/palestra-arena/palestra/services/palestra/internal/playcmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/replaycmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/servercmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/systemcmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/tournamentcmd"
)

type commands struct {
	Play       playcmd.Command       `cmd:"" help:"Play matches between agents."`
	Move       knights.Move          `cmd:"" help:"Print one knight move, as a controller of the course does."`
	Agent      agentcmd.Command      `cmd:"" help:"List and serve agents."`
	Map        belkan.Map            `cmd:"" help:"List, generate, check and show the maps of Belkan."`
	Replay     replaycmd.Command     `cmd:"" help:"Work with the records of matches."`
	Tournament tournamentcmd.Command `cmd:"" help:"Run tournaments, here or on a server."`
	Grade      gradecmd.Grade        `cmd:"" help:"Grade one submission, or a class."`
	Assignment gradecmd.Assignment   `cmd:"" help:"Write, check and export assignments."`
	Course     coursecmd.Course      `cmd:"" help:"Run a course on a server: rosters, assignments and marks."`
	Login      coursecmd.Login       `cmd:"" help:"Save the server of a course, and your token."`
	Submit     coursecmd.Submit      `cmd:"" help:"Hand in your agent, and see its report."`
	Serve      servercmd.Serve       `cmd:"" help:"Run the referee service."`
	Worker     servercmd.Worker      `cmd:"" help:"Play a server's matches on this machine, or list its workers."`
	Match      servercmd.Match       `cmd:"" help:"List, fetch, cancel and retry a server's matches."`
	Token      servercmd.Token       `cmd:"" help:"Make, list and revoke a server's tokens."`
	Backup     servercmd.Backup      `cmd:"" help:"Copy a data folder, even while it is in use."`
	Prune      servercmd.Prune       `cmd:"" help:"Remove old records from a data folder."`
	Doctor     systemcmd.Doctor      `cmd:"" help:"Check the sandbox and the runtimes of this machine."`
	Version    systemcmd.Version     `cmd:"" help:"Print the version."`

	Verbose bool `short:"v" help:"Log in detail."`
}

const description = `Palestra referees games between programs: the knight game and Belkan's worlds.

Example:
  palestra play knights mcts greedy --move-time 100ms`

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// Main runs the command that os.Args names, with some games, and returns its exit status.
func Main(games game.Catalog) int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	// Asking for SIGPIPE makes a closed pipe an error, after which we still clean up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	var line commands
	parser := kong.Must(&line, kong.Name("palestra"), kong.Description(description), helpVariables(), timeFlags(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.BindTo(ctx, (*context.Context)(nil)))
	arguments := os.Args[1:]
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	call, err := parser.Parse(arguments)
	if errors.Is(err, syscall.EPIPE) { // whoever read the help has had enough
		return exitFailed
	}
	if err != nil {
		command := "palestra"
		if wrong, ok := errors.AsType[*kong.ParseError](err); ok && wrong.Context.Selected() != nil {
			command = wrong.Context.Selected().FullPath()
		}
		fmt.Fprintf(os.Stderr, "palestra: %v\nSee `%s --help`.\n", err, command)
		return exitBadInput
	}

	switch err := call.Run(console.New(games, line.Verbose)); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "palestra: interrupted")
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitFailed
	default:
		fmt.Fprintln(os.Stderr, "palestra:", remote.Plain(err))
		if _, bad := errors.AsType[console.InputError](err); bad || status.Code(err) == codes.InvalidArgument {
			return exitBadInput
		}
		return exitFailed
	}
}
