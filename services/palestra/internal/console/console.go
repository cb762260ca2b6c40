// Package console is how commands talk to the user: results, messages and progress bars.
package console

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

// Console is where a command writes. Results go to Out, and everything else to Err.
type Console struct {
	Out, Err *os.File
	Log      *slog.Logger
	Games    game.Catalog
}

// New returns a console on the standard streams. With verbose, it logs details too.
func New(games game.Catalog, verbose bool) *Console {
	options := &slog.HandlerOptions{}
	if verbose {
		options.Level = slog.LevelDebug
	}
	return &Console{
		Out:   os.Stdout,
		Err:   os.Stderr,
		Games: games,
		Log:   slog.New(slog.NewTextHandler(os.Stderr, options)),
	}
}

// Print writes results.
func (c *Console) Print(text string) error {
	_, err := fmt.Fprint(c.Out, text)
	return err
}

// PrintJSON writes a result as one line.
func (c *Console) PrintJSON(value any) error {
	encoder := json.NewEncoder(c.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Say writes a line that is not a result.
func (c *Console) Say(format string, args ...any) { fmt.Fprintf(c.Err, format+"\n", args...) }

// Style returns what pictures may use.
func (c *Console) Style() terminal.Style {
	width, _, err := term.GetSize(int(c.Out.Fd()))
	if err != nil {
		return terminal.Style{}
	}
	return terminal.Style{
		Width: width,
		Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(c.Out),
	}
}

// Progress returns a bar, which shows only on a terminal. Finish clears it.
func (c *Console) Progress(total int, unit string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(c.Err),
		progressbar.OptionSetVisibility(term.IsTerminal(int(c.Err.Fd()))),
		progressbar.OptionSetDescription(unit),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

// PrintResponse writes a server's answer as JSON if that is asked for, and else the text.
func (c *Console) PrintResponse(asJSON bool, message proto.Message, text string) error {
	if !asJSON {
		return c.Print(text)
	}
	encoded, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return err
	}
	return c.PrintJSON(json.RawMessage(encoded))
}
