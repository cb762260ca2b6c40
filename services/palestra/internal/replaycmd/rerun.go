package replaycmd

import (
	"context"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// rerun plays a record's moves again in its game's program. If that program may not be run here,
// it runs nothing and returns the reason as skipped.
func (v *replayVerifyCommand) rerun(
	ctx context.Context, c *console.Console, record *referee.Record,
) (skipped string, err error) {
	config, err := local.SeatConfig(c)
	if err != nil {
		return "", err
	}
	kind, err := v.gameOf(ctx, c, record)
	if err != nil {
		return "", err
	}
	if kind == nil {
		return "the record does not carry its files. Give its folder or its address with --game.", nil
	}
	if v.Game == "" {
		config.Sandbox = sandbox.New(v.SandboxConfig())
		if _, err := config.Sandbox.Level(); err != nil {
			return "no sandbox works here. Give your own copy with --game, or add --trust if you trust the record.", nil
		}
	}
	host := seat.NewHost(config)
	defer host.Close()
	host.AddGame(kind)
	spec := proto.CloneOf(record.Header.GetSpec())
	spec.GetCustom().Definition.Program = kind.Definition().GetProgram()
	return "", game.VerifyWith(record, func() (game.Instance, error) { return host.StartGame(ctx, spec) })
}

// gameOf returns the game that the user named, or else the one in the record, or else nil.
func (v *replayVerifyCommand) gameOf(
	ctx context.Context,
	c *console.Console,
	record *referee.Record,
) (*external.Kind, error) {
	if v.Game == "" {
		return external.FromRecord(record)
	}
	named, err := external.Resolve(ctx, c.Games, v.Game, "")
	if err != nil {
		return nil, err
	}
	kind, ok := named.(*external.Kind)
	if recorded := record.Header.GetGame(); !ok || named.Info().Name != recorded {
		return nil, fmt.Errorf("the record is of %.40q, and --game gives %s", recorded, named.Info().Name)
	}
	return kind, nil
}
