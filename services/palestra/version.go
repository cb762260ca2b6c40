package main

import (
	"fmt"
	"runtime"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/version"
)

type versionCommand struct {
	JSON bool `help:"Print JSON."`
}

func (versionCommand) Help() string {
	return `Example:
  palestra version --json`
}

func (v *versionCommand) Run(c *console) error {
	about := struct {
		Version  string `json:"version"`
		Protocol int    `json:"protocol_revision"`
		Record   int    `json:"record_format"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{version.String(), referee.ProtocolRevision, referee.FormatVersion, runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if v.JSON {
		return c.printJSON(about)
	}
	return c.print(fmt.Sprintf("palestra %s (protocol %d, record format %d, %s, %s)\n",
		about.Version, about.Protocol, about.Record, about.Go, about.Platform))
}
