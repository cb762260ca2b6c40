// Package gamecmd has the `palestra game` commands, for those who bring a game of their own.
package gamecmd

// Command is `palestra game`.
type Command struct {
	List  listCommand  `cmd:"" help:"List the built-in games, or describe a game of your own."`
	Init  initCommand  `cmd:"" help:"Write a small game that works, to start from."`
	Check checkCommand `cmd:"" help:"Try a game out, and say what is wrong with it."`
}

// Help returns the details and examples for --help.
func (Command) Help() string {
	return `Example:
  palestra game init python my-game
  palestra game check ./my-game`
}
