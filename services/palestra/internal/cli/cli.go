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
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/playcmd"
)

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
	var flags globalFlags
	call, err := newParser(&flags, commandsFor(arguments), games, playable).Parse(arguments)
	if err != nil {
		return reportParseError(err)
	}
	call.BindTo(ctx, (*context.Context)(nil))
	if err := call.Run(console.New(games, flags.Verbose)); err != nil {
		return reportRunError(ctx, err)
	}
	return 0
}

func newParser(flags *globalFlags, commands []command, games game.Catalog, playable []playcmd.NamedGame) *kong.Kong {
	variables := helpVariables(games)
	options := []kong.Option{
		kong.Name("palestra"),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		variables,
		expandInDetails(variables),
		timeFlags(),
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.grammar))
		if _, isPlay := c.grammar.(*playcmd.Command); isPlay {
			options = append(options, playcmd.Subcommands(playable)...)
		}
	}
	return kong.Must(flags, options...)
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
