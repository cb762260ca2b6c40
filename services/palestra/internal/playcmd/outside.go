package playcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

// NamedGame is a game and the word for it on a command line: its name, its folder or its address.
type NamedGame struct {
	Word string
	Kind game.Kind
	// Implied is set if the command line may leave the word out, since --from names a record of the game.
	Implied bool
}

// GamesFor returns the games of a catalogue, and any other that a command line asks `play` for.
// The parser must know that game first, since the arguments and the help depend on it.
func GamesFor(ctx context.Context, catalog game.Catalog, arguments []string) ([]NamedGame, error) {
	var games []NamedGame
	for _, kind := range catalog {
		games = append(games, NamedGame{Word: kind.Info().Name, Kind: kind})
	}
	isVerbose := func(word string) bool { return word == "-v" || word == "--verbose" }
	words := slices.DeleteFunc(slices.Clone(arguments), isVerbose)
	if len(words) < 2 || words[0] != "play" {
		return games, nil
	}
	named := NamedGame{Word: words[1]}
	var err error
	switch record := recordNamed(words); {
	case !strings.HasPrefix(named.Word, "-"):
		named.Kind, err = external.Resolve(ctx, catalog, named.Word, "")
	case record != "":
		named, err = gameInRecord(catalog, record)
		named.Implied = true
	default:
		return games, nil
	}
	if i := slices.Index(catalog.Names(), named.Word); i >= 0 {
		games[i] = named
		return games, err
	}
	return append(games, named), err
}

// recordNamed returns the value of --from, or "".
func recordNamed(words []string) string {
	for i, word := range words {
		if path, ok := strings.CutPrefix(word, "--from="); ok {
			return path
		}
		if word == "--from" && i+1 < len(words) {
			return words[i+1]
		}
	}
	return ""
}

// gameInRecord returns the built-in game of a record, or the game whose files it carries.
func gameInRecord(catalog game.Catalog, path string) (NamedGame, error) {
	record, err := recordfile.Load(path)
	if err != nil {
		return NamedGame{}, err
	}
	spec := record.Header.GetSpec()
	kind, err := catalog.Of(spec)
	if err != nil {
		return NamedGame{}, fmt.Errorf("%s: %w", path, err)
	}
	if !game.IsProgram(spec) {
		return NamedGame{Word: kind.Info().Name, Kind: kind}, nil
	}
	carried, err := external.FromRecord(record)
	if err == nil && carried == nil {
		err = errors.New("it does not carry its game: give the game's folder or address after play")
	}
	if err != nil {
		return NamedGame{}, fmt.Errorf("%s: %w", path, err)
	}
	// A record does not carry the files of the game's own agents.
	definition := carried.Definition()
	definition.Agents = slices.DeleteFunc(definition.Agents, func(a *gamev1.Agent) bool { return a.GetFiles() != "" })
	return NamedGame{Word: carried.Info().Name, Kind: carried}, nil
}

// isFromRecord reports whether a game's files came in a record, and so may be anyone's.
func isFromRecord(kind game.Kind) bool {
	held, ok := kind.(*external.Kind)
	return ok && held.Files != nil && held.Path == ""
}
