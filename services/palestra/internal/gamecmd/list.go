package gamecmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/texttable"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type listCommand struct {
	Games []string `arg:"" optional:"" name:"game" help:"Games' folders or addresses, in place of the built-in games."`
	JSON  bool     `help:"Print JSON."`
}

func (listCommand) Help() string {
	return `Examples:
  palestra game list
  palestra game list ./my-game`
}

// listedGame is one game in the list.
type listedGame struct {
	Name     string    `json:"name"`
	Summary  string    `json:"summary"`
	MinSeats int       `json:"min_seats"`
	MaxSeats int       `json:"max_seats"`
	Mode     game.Mode `json:"mode"`
	Open     bool      `json:"open"`
	Metrics  []string  `json:"metrics"`
	Settings []string  `json:"settings"`
	Agents   []string  `json:"agents"`
}

func (l *listCommand) Run(ctx context.Context, c *console.Console) error {
	if len(l.Games) == 0 {
		l.Games = c.Games.Names()
	}
	var games []listedGame
	for _, written := range l.Games {
		kind, err := external.Resolve(ctx, c.Games, written, "")
		if err != nil {
			return console.BadInput(err)
		}
		games = append(games, newListedGame(kind))
	}
	if l.JSON {
		return c.PrintJSON(games)
	}
	heading := []any{"game", "seats", "mode", "settings", "agents", "summary"}
	return c.Print(texttable.Render(heading, games, listedGame.row))
}

func newListedGame(kind game.Kind) listedGame {
	info := kind.Info()
	listed := listedGame{
		Name: info.Name, Summary: info.Summary, Mode: info.Mode, Open: info.Open,
		// An empty list is printed as [], and not as null.
		Metrics:  []string{},
		Settings: append([]string{}, info.Settings...),
		Agents:   append([]string{}, info.SampleAgents...),
	}
	listed.MinSeats, listed.MaxSeats = info.SeatRange()
	for _, metric := range info.Metrics {
		listed.Metrics = append(listed.Metrics, metric.Name)
	}
	for _, agent := range game.DefinitionOf(kind).GetAgents() {
		if !slices.Contains(listed.Agents, agent.GetName()) {
			listed.Agents = append(listed.Agents, agent.GetName())
		}
	}
	return listed
}

func (g listedGame) row() []any {
	seats := fmt.Sprint(g.MinSeats)
	if g.MaxSeats > g.MinSeats {
		seats = fmt.Sprintf("%d to %d", g.MinSeats, g.MaxSeats)
	}
	return []any{g.Name, seats, g.Mode, strings.Join(g.Settings, ", "), strings.Join(g.Agents, ", "), g.Summary}
}
