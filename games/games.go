// Package games holds games that are written as a teacher would write them, on the public
// interface alone. Each folder below this one is a whole game.
package games

import (
	"embed"
	"io/fs"
)

//go:embed */game.yaml */README.md */examples */interface */maps */starters
var folders embed.FS

// Folder returns the data files of a game that is linked in: those that the embed line names.
func Folder(name string) (fs.FS, error) { return fs.Sub(folders, name) }
