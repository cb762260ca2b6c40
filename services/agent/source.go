package agent

import (
	"embed"
	"io/fs"
)

// An embed pattern cannot exclude files. So these match the names that do not end in "st.go", which
// leaves out tests and their helpers, and they stop above the depth of the tuning commands.
//
//go:embed internal/*/*/*[^t].go internal/*/*/*[^s]t.go
//go:embed internal/*/*/*/*[^t].go internal/*/*/*/*[^s]t.go
var source embed.FS

// Source returns the built-in agents' source, for comparing with submissions.
func Source() fs.FS {
	folder, _ := fs.Sub(source, "internal") // the name is valid
	return folder
}
