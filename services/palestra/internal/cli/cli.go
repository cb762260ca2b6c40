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
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/coursecmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/gamecmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/gradecmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/gymcmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/playcmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/replaycmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/servercmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/systemcmd"
	"github.com/palestra-arena/palestra/services/palestra/internal/tournamentcmd"
)

type commands struct {
	Play       playcmd.Command       `cmd:"" help:"Play matches between agents."`
	Agent      agentcmd.Command      `cmd:"" help:"List and serve agents."`
	Game       gamecmd.Command       `cmd:"" help:"List games, and write and check your own."`
	Gym        gymcmd.Command        `cmd:"" help:"Serve a game to Python's palestra.gym, for agents that learn."`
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
	gameCommands

	Verbose bool `short:"v" help:"Log in detail."`
}

const description = `Palestra referees games between programs. It plays ${all_games}, and any game that you bring.

Example:
  palestra play ${game} ${agent}${opponents}`

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// Main runs the command that os.Args names, and returns its exit status. It offers the
// games of a catalogue, which must not be empty.
func Main(games game.Catalog) int {
	stopSignals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup ignores it
		stopSignals = append(stopSignals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	defer stop()
	// With SIGPIPE caught, a write to a closed pipe returns an error, and commands clean up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	arguments := os.Args[1:]
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	playable, err := playcmd.GamesFor(ctx, games, arguments)
	if err != nil {
		return reportRunError(ctx, console.BadInput(err))
	}
	var commandLine commands
	call, err := newParser(&commandLine, games, playable).Parse(arguments)
	if err != nil {
		return reportParseError(err)
	}
	call.BindTo(ctx, (*context.Context)(nil))
	if err := call.Run(console.New(games, commandLine.Verbose)); err != nil {
		return reportRunError(ctx, err)
	}
	return 0
}

func newParser(commandLine *commands, games game.Catalog, playable []playcmd.NamedGame) *kong.Kong {
	variables := helpVariables(games)
	options := []kong.Option{
		kong.Name("palestra"),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		variables,
		expandInDetails(variables),
		timeFlags(),
	}
	return kong.Must(commandLine, append(options, playcmd.Subcommands(playable)...)...)
}

// reportParseError prints what is wrong with the command line, and returns the exit status.
func reportParseError(err error) int {
	if errors.Is(err, syscall.EPIPE) { // the reader of the help closed the pipe
		return exitFailed
	}
	command := "palestra"
	if parseError, ok := errors.AsType[*kong.ParseError](err); ok && parseError.Context.Selected() != nil {
		command = parseError.Context.Selected().FullPath()
	}
	fmt.Fprintf(os.Stderr, "palestra: %v\nSee `%s --help`.\n", err, command)
	return exitBadInput
}

// reportRunError prints why a command failed, and returns the exit status.
func reportRunError(ctx context.Context, err error) int {
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "palestra: interrupted")
		return exitInterrupted
	}
	if errors.Is(err, syscall.EPIPE) {
		return exitFailed
	}
	fmt.Fprintln(os.Stderr, "palestra:", remote.Plain(err))
	_, isInputError := errors.AsType[console.InputError](err)
	if isInputError || status.Code(err) == codes.InvalidArgument {
		return exitBadInput
	}
	return exitFailed
}
