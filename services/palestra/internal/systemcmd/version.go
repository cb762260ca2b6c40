package systemcmd

import (
	"fmt"
	"runtime"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/version"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type Version struct {
	JSON bool `help:"Print JSON."`
}

func (Version) Help() string {
	return `Example:
  palestra version --json`
}

func (v *Version) Run(c *console.Console) error {
	about := struct {
		Version  string `json:"version"`
		Protocol int    `json:"protocol_revision"`
		Record   int    `json:"record_format"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{version.String(), referee.ProtocolRevision, referee.FormatVersion, runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if v.JSON {
		return c.PrintJSON(about)
	}
	return c.Print(fmt.Sprintf("palestra %s (protocol %d, record format %d, %s, %s)\n",
		about.Version, about.Protocol, about.Record, about.Go, about.Platform))
}
