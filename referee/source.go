package referee

import (
	"embed"
	"io/fs"
)

//go:embed knights/*.go belkan/*.go
var agentSource embed.FS

// AgentSource returns the source of packages knights and belkan. A Go starter agent
// gets a copy, so that it builds with no network.
func AgentSource() fs.FS { return agentSource }
