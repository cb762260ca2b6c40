package terminal

import (
	"context"
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
)

// Style is what a terminal can show.
type Style struct {
	Color bool
	Width int // in characters; 0 for no limit
}

// Painter is a game that can draw a match in a terminal.
type Painter interface {
	// Paint draws the present state of a match that the same game started.
	Paint(match game.Instance, style Style) string
}

// Picture draws how a recorded match ended. It returns "" if the game is not a Painter
// and has no frames.
func Picture(ctx context.Context, kind game.Kind, record *referee.Record, style Style) (string, error) {
	match, err := game.Playback(ctx, kind, record.Header)
	if err != nil {
		return "", err
	}
	defer match.Close()
	var shown picture.Picture
	addFrame := func() {
		if source, ok := match.(picture.Source); ok {
			shown.Apply(source.Frame())
		}
	}
	addFrame()
	for number, step := range record.Steps(0) {
		if err := referee.Replay(match, number, step); err != nil {
			return "", err
		}
		addFrame()
	}
	return Draw(kind, match, &shown, style), nil
}

// Draw draws the present state of a match. Unless its game is a Painter, that is what its frames
// add up to.
func Draw(kind game.Kind, match game.Instance, shown *picture.Picture, style Style) string {
	if painter, ok := kind.(Painter); ok {
		return painter.Paint(match, style)
	}
	return drawFrame(shown, style)
}

// Color is one of a terminal's 256 colours.
type Color uint8

// Canvas builds lines of coloured text. It writes an escape code only when the colours
// change, and none if its style has no colour.
type Canvas struct {
	Style Style

	text strings.Builder
	// colored is true while the last colours that were written still apply.
	colored                bool
	foreground, background Color
}

// Colored adds text in the given colours.
func (c *Canvas) Colored(foreground, background Color, text string) {
	unchanged := c.colored && foreground == c.foreground && background == c.background
	if c.Style.Color && !unchanged {
		fmt.Fprintf(&c.text, "\x1b[38;5;%d;48;5;%dm", foreground, background)
		c.colored = true
		c.foreground = foreground
		c.background = background
	}
	c.text.WriteString(text)
}

// Plain adds text in the terminal's own colours.
func (c *Canvas) Plain(text string) {
	if c.colored {
		c.text.WriteString("\x1b[0m")
		c.colored = false
	}
	c.text.WriteString(text)
}

// String returns all that has been added.
func (c *Canvas) String() string { return c.text.String() }
