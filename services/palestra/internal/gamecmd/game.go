// Package gamecmd has the `palestra game` commands, for those who bring a game of their own.
package gamecmd

// Command is `palestra game`.
type Command struct {
	List  listCommand  `cmd:"" help:"List the built-in games, or describe a game of your own."`
	Check checkCommand `cmd:"" help:"Try a game out, and say what is wrong with it."`
}

func (Command) Help() string {
	return `Example:
  palestra game check ./my-game`
}
