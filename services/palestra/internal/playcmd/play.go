// Package playcmd has `palestra play GAME AGENT...`. It gives each game of the catalogue a
// subcommand, whose arguments and help follow from the game's description.
package playcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// Command is `palestra play`. Subcommands gives it its subcommands.
type Command struct{}

const agentsHelp = `An agent is one of these, with NAME= before it if you like:
  mcts, mcts:iterations=5000    built in: see "palestra agent list"
  grpc://HOST:PORT[/AGENT]      a running agent service; also grpcs:// and unix:PATH
  ./folder, agent.py, ana.zip   source files, which are built and run
  run:COMMAND                   a program that speaks JSON lines on stdin and stdout
  controller:COMMAND            a program that the course's referee starts for each move
  serve:COMMAND                 a program that serves gRPC at $PALESTRA_LISTEN
  stdio                         whoever started palestra, in JSON lines
  human                         you, in a browser

`

// Help returns the details and examples for --help.
func (Command) Help() string {
	return `In place of a built-in game, give a game's folder or a game service's grpc:// address.
After --from RECORD, the game may be left out.

` + agentsHelp + `Examples:
  palestra play ${game} ${agent}${opponents}
  palestra play ./my-game random random
  palestra play --from match.jsonl --at 20 ${agent}${opponents}`
}

// Subcommands returns the parser's options that put a command for each game below Command.
func Subcommands(games []NamedGame) []kong.Option {
	var options []kong.Option
	for _, named := range games {
		info := named.Kind.Info()
		summary := strings.ReplaceAll(info.Summary, "$", "$$") // the parser expands ${names}
		// The parser can add a command only at the top level, so it is moved afterwards.
		options = append(options,
			kong.DynamicCommand(named.Word, summary, "", newGameCommand(named), helpVariables(info)...))
	}
	return append(options, kong.PostBuild(moveBelowPlay))
}

// helpVariables returns the tags that set the ${names} in the help of one game's flags.
func helpVariables(info game.Info) []string {
	return []string{
		fmt.Sprintf(`set:"move_time=%s"`, formatLimit(info.MoveSeconds)),
		fmt.Sprintf(`set:"bank=%s"`, formatLimit(info.BankSeconds)),
		fmt.Sprintf(`set:"settings=%s"`, strings.Join(info.Settings, ", ")),
	}
}

func formatLimit(seconds float64) string {
	if seconds == 0 {
		return "none"
	}
	return fmt.Sprintf("%gs", seconds)
}

// moveBelowPlay moves the games' commands from the top level to below Command.
func moveBelowPlay(parser *kong.Kong) error {
	root := parser.Model.Node
	var play *kong.Node
	var gameNodes []*kong.Node
	for _, node := range root.Children {
		switch command := node.Target.Addr().Interface().(type) {
		case *Command:
			play = node
		case *gameCommand:
			tailorHelp(node, command.kind)
			gameNodes = append(gameNodes, node)
		}
	}
	root.Children = slices.DeleteFunc(root.Children, func(node *kong.Node) bool {
		return slices.Contains(gameNodes, node)
	})
	for _, node := range gameNodes {
		node.Parent = play
		if node.Target.Addr().Interface().(*gameCommand).implied {
			node.Tag.Default = "withargs"
			play.DefaultCmd = node
		}
	}
	play.Children = gameNodes
	return nil
}

// tailorHelp names the arguments of a game's command, and hides the flags that the game
// cannot use. A hidden flag is still parsed, so that its error can give the reason.
func tailorHelp(node *kong.Node, kind game.Kind) {
	info := kind.Info()
	for i, argument := range node.Positional {
		argument.Name = string(rune('a' + i))
		switch {
		case info.Mode == game.Versus:
			argument.Help = fmt.Sprintf("Player %d.", i+1)
		case i > 0:
			argument.Help = "An agent to compare it with, which plays the same matches by itself."
		case info.Seats > 1:
			argument.Help = fmt.Sprintf("The agent, which takes all %d seats.", info.Seats)
		}
	}
	for _, flag := range node.Flags {
		switch {
		case flag.Name == "seats":
			least, most := info.SeatRange()
			flag.Hidden = least == most || info.Mode == game.Versus
		case flag.Name == "report":
			flag.Hidden = game.DefinitionOf(kind) == nil
		case flag.Name == "set":
			flag.Hidden = len(info.Settings) == 0
		case flag.Tag.Has("setting"):
			flag.Hidden = !info.HasSetting(flag.Tag.Get("setting"))
		case flag.Name == "sprt-elo" || flag.Name == "sprt-model":
			flag.Hidden = !hasTwoRivals(info)
		case flag.Name == "sprt-effect" || flag.Name == "metric":
			flag.Hidden = info.Mode != game.Team
		case strings.HasPrefix(flag.Name, "sprt"):
			flag.Hidden = info.Entrants() > 2
		}
	}
}
