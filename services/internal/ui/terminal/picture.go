// Package picture draws boards and maps in a terminal.
package picture

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// Style is what the terminal can show.
type Style struct {
	Color bool
	Width int // in characters; 0 for no limit
}

// End draws how a recorded match ended.
func End(record *referee.Record, style Style) (string, error) {
	game, err := games.New(record.Header.GetSpec())
	if err != nil {
		return "", err
	}
	for number, step := range record.Steps(0) {
		if err := referee.Replay(game, number, step); err != nil {
			return "", err
		}
	}
	switch game := game.(type) {
	case *knightsgame.Game:
		return board(game.Position(), style), nil
	case *belkangame.Game:
		return sideBySide(style, truth(game.World().Map()), drawing(game.World().Map(), game.Sheet())), nil
	}
	return "", nil
}

// color is one of a terminal's 256.
type color uint8

// canvas builds lines of text, and writes a colour only when it changes.
type canvas struct {
	strings.Builder
	style    Style
	painting bool
	ink, bg  color
}

func (c *canvas) paint(ink, background color, text string) {
	if c.style.Color && (!c.painting || ink != c.ink || background != c.bg) {
		fmt.Fprintf(c, "\x1b[38;5;%d;48;5;%dm", ink, background)
		c.painting, c.ink, c.bg = true, ink, background
	}
	c.WriteString(text)
}

func (c *canvas) plain(text string) {
	if c.painting {
		c.WriteString("\x1b[0m")
		c.painting = false
	}
	c.WriteString(text)
}
