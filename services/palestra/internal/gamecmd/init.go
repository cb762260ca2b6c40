package gamecmd

import (
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type initCommand struct {
	Language string `arg:"" help:"python or go."`
	Dir      string `arg:"" help:"The folder to write it in."`
}

func (initCommand) Help() string {
	return `The folder gets tic-tac-toe, with an opponent, an assignment and a copy of the SDK. No file is replaced.

Examples:
  palestra game init python my-game
  palestra play ./my-game greedy random`
}

func (i *initCommand) Run(c *console.Console) error {
	files, err := starter.NewGame(i.Language, rand.Reader)
	if err != nil {
		return console.BadInput(err)
	}
	err = files.Write(i.Dir)
	if errors.Is(err, starter.ErrInTheWay) {
		return console.BadInput(err)
	}
	if err != nil {
		return err
	}
	const format = "Your game's rules are in %s, and game.yaml describes it. Try:\n" +
		"  palestra game check %[2]s\n" +
		"  palestra play %[2]s human greedy\n" +
		"  palestra assignment check %[2]s\n"
	return c.Print(fmt.Sprintf(format, filepath.Join(i.Dir, files.Main), console.ShellWord(asPath(i.Dir))))
}

// asPath spells a folder so that it cannot be taken for the name of a built-in game.
func asPath(folder string) string {
	path := filepath.ToSlash(filepath.Clean(folder))
	if filepath.IsLocal(path) && path != "." {
		return "./" + path
	}
	return path
}
