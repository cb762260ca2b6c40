// Palestra referees games between programs. See README.md, or run it with --help.
package main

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
)

type commands struct {
	Play       playCommand       `cmd:"" help:"Play matches between agents."`
	Move       moveCommand       `cmd:"" help:"Print one knight move, as a controller of the course does."`
	Agent      agentCommand      `cmd:"" help:"List and serve agents."`
	Map        mapCommand        `cmd:"" help:"List, generate, check and show the maps of Belkan."`
	Replay     replayCommand     `cmd:"" help:"Work with the records of matches."`
	Tournament tournamentCommand `cmd:"" help:"Run tournaments, here or on a server."`
	Grade      gradeCommand      `cmd:"" help:"Grade one submission, or a class."`
	Assignment assignmentCommand `cmd:"" help:"Write, check and export assignments."`
	Course     courseCommand     `cmd:"" help:"Run a course on a server: rosters, assignments and marks."`
	Login      loginCommand      `cmd:"" help:"Save the server of a course, and your token."`
	Submit     submitCommand     `cmd:"" help:"Hand in your agent, and see its report."`
	Serve      serveCommand      `cmd:"" help:"Run the referee service."`
	Worker     workerCommand     `cmd:"" help:"Play a server's matches on this machine, or list its workers."`
	Match      matchCommand      `cmd:"" help:"List, fetch, cancel and retry a server's matches."`
	Token      tokenCommand      `cmd:"" help:"Make, list and revoke a server's tokens."`
	Backup     backupCommand     `cmd:"" help:"Copy a data folder, even while it is in use."`
	Prune      pruneCommand      `cmd:"" help:"Remove old records from a data folder."`
	Doctor     doctorCommand     `cmd:"" help:"Check the sandbox and the runtimes of this machine."`
	Version    versionCommand    `cmd:"" help:"Print the version."`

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

func main() { os.Exit(run()) }

func run() int {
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

	switch err := call.Run(newConsole(line.Verbose)); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "palestra: interrupted")
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitFailed
	default:
		fmt.Fprintln(os.Stderr, "palestra:", remote.Plain(err))
		if _, bad := errors.AsType[inputError](err); bad || status.Code(err) == codes.InvalidArgument {
			return exitBadInput
		}
		return exitFailed
	}
}

// inputError is a wrong call or a bad input file, as against a job that failed.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks an error, if there is one, as an inputError.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}
