// Package builtin lists the games that come with Palestra. It is the only package that
// imports their folders, and only a program's start imports it.
package builtin

import (
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/knights"
)

// Catalog returns the built-in games.
func Catalog() game.Catalog {
	return game.Catalog{knights.Kind{}, belkan.Kind{}}
}
