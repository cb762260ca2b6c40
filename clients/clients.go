// Package clients carries the SDKs and their starter agents as files, for
// "palestra agent init" to write out.
package clients

import (
	"embed"
	"io/fs"
)

//go:embed python/palestra/*.py python/palestra/py.typed python/palestra/protocol.binpb python/starters/*/agent.py
//go:embed python/palestra/game/*.py python/palestra/gym/*.py
//go:embed js/palestra js/starters/*/agent.js
//go:embed go/agent/*.go go/agent/stdioagent/*.go go/starters/*/main.go
//go:embed go/game/*.go go/game/stdiogame/*.go go/internal/streams/*.go
//go:embed java/src/main/java/palestra java/starters/*/Agent.java
//go:embed cpp/palestra cpp/starters/*/agent.cpp
var source embed.FS

// Source returns the files, under the paths that they have in this folder.
func Source() fs.FS { return source }
