package agentcmd

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type agentInitCommand struct {
	Language string `arg:"" help:"python, js, go, java or cpp."`
	Game     string `arg:"" help:"${games}."`
	Dir      string `arg:"" help:"The folder to write it in."`
}

func (agentInitCommand) Help() string {
	return `The folder gets one short file that plays, a README, and a copy of the SDK. No file is replaced.

Example:
  palestra agent init python ${game} ana
  palestra play ${game} ./ana${opponents}`
}

func (a *agentInitCommand) Run(c *console.Console) error {
	files, err := starter.New(c.Games, a.Language, a.Game)
	if err != nil {
		return console.BadInput(err)
	}
	if err := files.Write(a.Dir); errors.Is(err, starter.ErrInTheWay) {
		return console.BadInput(err)
	} else if err != nil {
		return err
	}
	return c.Print(fmt.Sprintf("Your agent is %s. The README beside it says how to play, debug and improve it.\n", filepath.Join(a.Dir, files.Main)))
}
