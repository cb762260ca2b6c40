package agentcmd

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type agentInitCommand struct {
	Language string `arg:"" help:"python, js, go, java or cpp."`
	Game     string `arg:"" help:"${games}, or a game's folder."`
	Dir      string `arg:"" help:"The folder to write it in."`
}

func (agentInitCommand) Help() string {
	return `The folder gets one short file that plays, a README, and a copy of the SDK. No file is replaced.
An open game that is written in the same language also gives its rules, and the agent searches with them.

Examples:
  palestra agent init python ${game} ana
  palestra play ${game} ./ana${opponents}
  palestra agent init java ./connect-four ben`
}

func (a *agentInitCommand) Run(ctx context.Context, c *console.Console) error {
	kind, err := external.Resolve(ctx, c.Games, a.Game, "")
	if err != nil {
		return console.BadInput(err)
	}
	files, err := starter.For(kind, a.Language, a.location(kind))
	if err != nil {
		return console.BadInput(err)
	}
	if err := files.Write(a.Dir); errors.Is(err, starter.ErrInTheWay) {
		return console.BadInput(err)
	} else if err != nil {
		return err
	}
	return c.Print(
		fmt.Sprintf(
			"Your agent is %s. The README beside it says how to play, debug and improve it.\n",
			filepath.Join(a.Dir, files.Main),
		),
	)
}

// location returns how a command in the new folder names the game.
func (a *agentInitCommand) location(kind game.Kind) string {
	folder, isExternal := kind.(*external.Kind)
	if !isExternal || folder.Path == "" {
		return strings.ToLower(a.Game)
	}
	from, _ := filepath.Abs(a.Dir) // the game was read, so the current folder is known
	location, _ := filepath.Abs(folder.Path)
	if relative, err := filepath.Rel(from, location); err == nil && external.IsPath(relative) {
		location = relative
	}
	return console.ShellWord(filepath.ToSlash(location))
}
