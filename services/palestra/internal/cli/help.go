package cli

import (
	"strings"

	"github.com/alecthomas/kong"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/playcmd"
)

// helpVariables returns the ${names} that tags and help texts may use. Examples take
// their game from here, so that no command has to name one.
func helpVariables(games game.Catalog) kong.Vars {
	example := games[0].Info()
	agents := playcmd.ExampleAgents(example)
	var opponents strings.Builder
	for _, opponent := range agents[1:] {
		opponents.WriteString(" " + opponent)
	}
	templates := assignment.Templates(games)
	variables := kong.Vars{
		"default_data": flags.DefaultData,
		"all_games":    english.WordSeries(games.Names(), "and"),
		"games":        english.WordSeries(games.Names(), "or"),
		"game":         example.Name,
		"other_game":   games[len(games)-1].Info().Name,
		"agent":        agents[0],
		"opponents":    opponents.String(), // each after a space, and none in a team's game
		"templates":    english.WordSeries(templates, "or"),
		"template":     "TEMPLATE",
	}
	if len(templates) > 0 {
		variables["template"] = templates[0]
	}
	return variables.CloneWith(gameVariables())
}

// expandInDetails replaces the ${names} in the texts that the commands' Help methods
// return. The parser itself replaces them only in tags.
func expandInDetails(variables kong.Vars) kong.Option {
	var pairs []string
	for name, value := range variables {
		pairs = append(pairs, "${"+name+"}", value)
	}
	replacer := strings.NewReplacer(pairs...)
	return kong.PostBuild(func(parser *kong.Kong) error {
		return kong.Visit(parser.Model.Node, func(visited kong.Visitable, next kong.Next) error {
			if node, ok := visited.(*kong.Node); ok {
				node.Detail = replacer.Replace(node.Detail)
			}
			return next(nil)
		})
	})
}
