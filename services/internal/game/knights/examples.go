package knights

import (
	"embed"
	"io/fs"
)

//go:embed examples
var examples embed.FS

// Examples implements game.Exampler.
func (Kind) Examples() fs.FS {
	folder, _ := fs.Sub(examples, "examples") // the name is valid
	return folder
}
