package replaycmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type replayVerifyCommand struct {
	File string `arg:"" help:"A record from play --record."`
	JSON bool   `help:"Print JSON."`
	Game string `placeholder:"FOLDER" help:"Use your own copy of the record's game, or its grpc:// address."`
	flags.Sandbox
}

func (replayVerifyCommand) Help() string {
	return `The exit status is 1 if the record differs from its replay, and 2 if it cannot be read.

If the game is a program, the files in the record are run again, in the sandbox.

Example:
  palestra replay verify game.jsonl`
}

type verdictJSON struct {
	Verified   bool           `json:"verified"`
	Step       int            `json:"step,omitempty"`
	Difference string         `json:"difference,omitempty"`
	Match      *terminal.Line `json:"match,omitempty"`
	// NotRun says why the game's program was not run, so that only the stored states were checked.
	NotRun string `json:"not_run,omitempty"`
}

func (v *replayVerifyCommand) Run(ctx context.Context, c *console.Console) error {
	record, err := recordfile.Load(v.File)
	if err != nil {
		return console.BadInput(err)
	}
	var notRun string
	err = c.Games.Verify(ctx, record)
	if err == nil && game.IsProgram(record.Header.GetSpec()) {
		notRun, err = v.rerun(ctx, c, record)
	}
	if err != nil {
		failure := fmt.Errorf("%s: %w", v.File, err)
		difference, differs := errors.AsType[*referee.Difference](err)
		switch {
		case !differs:
			return console.BadInput(failure)
		case v.JSON:
			return errors.Join(failure, c.PrintJSON(verdictJSON{Step: difference.Step, Difference: err.Error()}))
		}
		return failure
	}
	kind, err := c.Games.Of(record.Header.GetSpec())
	if err != nil {
		return err
	}
	line := terminal.NewLine(kind, record.Header, record.Result)
	if v.JSON {
		return c.PrintJSON(verdictJSON{Verified: true, Match: &line, NotRun: notRun})
	}
	if notRun != "" {
		const format = "%s agrees with the states that it stores. The game itself was not run: %s\n%s"
		return c.Print(fmt.Sprintf(format, v.File, notRun, line))
	}
	return c.Print(fmt.Sprintf("%s replays to its result.\n%s", v.File, line))
}
