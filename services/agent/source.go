package agent

import (
	"embed"
	"io/fs"
)

//go:embed internal
var source embed.FS

// Source returns the built-in agents' source, for comparing with submissions.
func Source() fs.FS {
	folder, _ := fs.Sub(source, "internal") // the name is valid
	return folder
}
