package playcmd

import (
	"context"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
)

// NamedGame is a game and the word for it on a command line: its name, its folder or its address.
type NamedGame struct {
	Word string
	Kind game.Kind
}

// GamesFor returns the games of a catalogue, and any other that a command line asks `play` for.
// The parser must know that game first, since the arguments and the help depend on it.
func GamesFor(ctx context.Context, catalog game.Catalog, arguments []string) ([]NamedGame, error) {
	var games []NamedGame
	for _, kind := range catalog {
		games = append(games, NamedGame{Word: kind.Info().Name, Kind: kind})
	}
	words := slices.DeleteFunc(slices.Clone(arguments), func(word string) bool { return word == "-v" || word == "--verbose" })
	if len(words) < 2 || words[0] != "play" || strings.HasPrefix(words[1], "-") || slices.Contains(catalog.Names(), words[1]) {
		return games, nil
	}
	kind, err := external.Resolve(ctx, catalog, words[1], "")
	if err != nil {
		return nil, err
	}
	return append(games, NamedGame{Word: words[1], Kind: kind}), nil
}
