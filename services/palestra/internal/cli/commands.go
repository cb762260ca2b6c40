package cli

import (
	"slices"

	"github.com/palestra-arena/palestra/services/palestra/internal/agentcmd"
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

// globalFlags are the flags that every command takes.
type globalFlags struct {
	Verbose bool `short:"v" help:"Log in detail."`
}

// command is one word that may follow `palestra`.
type command struct {
	name string
	// grammar points to a struct with the command's flags and subcommands, in kong's tags.
	grammar any
	help    string
}

func allCommands() []command {
	return append([]command{
		{"play", new(playcmd.Command), "Play matches between agents."},
		{"agent", new(agentcmd.Command), "List and serve agents."},
		{"game", new(gamecmd.Command), "List games, and write and check your own."},
		{"gym", new(gymcmd.Command), "Serve a game to Python's palestra.gym, for agents that learn."},
		{"replay", new(replaycmd.Command), "Work with the records of matches."},
		{"tournament", new(tournamentcmd.Command), "Run tournaments, here or on a server."},
		{"grade", new(gradecmd.Grade), "Grade one submission, or a class."},
		{"assignment", new(gradecmd.Assignment), "Write, check and export assignments."},
		{"course", new(coursecmd.Course), "Run a course on a server: rosters, assignments and marks."},
		{"login", new(coursecmd.Login), "Save the server of a course, and your token."},
		{"submit", new(coursecmd.Submit), "Hand in your agent, and see its report."},
		{"serve", new(servercmd.Serve), "Run the referee service."},
		{"worker", new(servercmd.Worker), "Play a server's matches on this machine, or list its workers."},
		{"match", new(servercmd.Match), "List, fetch, cancel and retry a server's matches."},
		{"token", new(servercmd.Token), "Make, list and revoke a server's tokens."},
		{"backup", new(servercmd.Backup), "Copy a data folder, even while it is in use."},
		{"prune", new(servercmd.Prune), "Remove old records from a data folder."},
		{"doctor", new(systemcmd.Doctor), "Check the sandbox and the runtimes of this machine."},
		{"version", new(systemcmd.Version), "Print the version."},
	}, gameCommands()...)
}

// commandsFor returns the command that a command line begins with, or all of them if it begins
// with none. Building the parser for all would double the time that the program takes to start.
func commandsFor(arguments []string) []command {
	all := allCommands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == arguments[0] }); i >= 0 {
		return all[i : i+1]
	}
	return all
}
