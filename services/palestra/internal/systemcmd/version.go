package systemcmd

import (
	"fmt"
	"runtime"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/version"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// Version is `palestra version`.
type Version struct {
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (Version) Help() string {
	return `Example:
  palestra version --json`
}

type versionJSON struct {
	Version  string `json:"version"`
	Protocol int    `json:"protocol_revision"`
	Record   int    `json:"record_format"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

// Run runs the command.
func (v *Version) Run(c *console.Console) error {
	about := versionJSON{
		Version:  version.String(),
		Protocol: referee.ProtocolRevision,
		Record:   referee.FormatVersion,
		Go:       runtime.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
	if v.JSON {
		return c.PrintJSON(about)
	}
	return c.Print(fmt.Sprintf("palestra %s (protocol %d, record format %d, %s, %s)\n",
		about.Version, about.Protocol, about.Record, about.Go, about.Platform))
}
