package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/ui/picture"
)

// console is where a command speaks: results go to out, and all else to err.
type console struct {
	out, err *os.File
	log      *slog.Logger
	games    game.Catalog
}

func newConsole(verbose bool) *console {
	options := &slog.HandlerOptions{}
	if verbose {
		options.Level = slog.LevelDebug
	}
	return &console{out: os.Stdout, err: os.Stderr, games: builtin.Catalog(), log: slog.New(slog.NewTextHandler(os.Stderr, options))}
}

// helpVariables are the ${names} that flags' tags may use.
func helpVariables() kong.Vars {
	return kong.Vars{
		"default_data": defaultData, "default_map": maps.Default, "default_style": maps.DefaultStyle, "default_size": strconv.Itoa(maps.DefaultSize),
		"styles": strings.Join(maps.Styles(), ", "),
	}
}

// print writes results.
func (c *console) print(text string) error {
	_, err := fmt.Fprint(c.out, text)
	return err
}

// printJSON writes a result as one line.
func (c *console) printJSON(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// say writes a line that is not a result.
func (c *console) say(format string, args ...any) { fmt.Fprintf(c.err, format+"\n", args...) }

// style returns what pictures may use.
func (c *console) style() picture.Style {
	width, _, err := term.GetSize(int(c.out.Fd()))
	if err != nil {
		return picture.Style{}
	}
	return picture.Style{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(c.out)}
}

// progress returns a bar, which shows only on a terminal. Finish clears it.
func (c *console) progress(total int, unit string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(c.err),
		progressbar.OptionSetVisibility(term.IsTerminal(int(c.err.Fd()))),
		progressbar.OptionSetDescription(unit),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

// answer writes a server's answer as JSON if that is asked for, and else the text.
func (c *console) answer(asJSON bool, message proto.Message, text string) error {
	if !asJSON {
		return c.print(text)
	}
	encoded, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return err
	}
	return c.printJSON(json.RawMessage(encoded))
}
