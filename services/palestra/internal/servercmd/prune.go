package servercmd

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/dustin/go-humanize/english"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Prune is `palestra prune`.
type Prune struct {
	OlderThan span.WithUnit `required:"" placeholder:"AGE" help:"Such as 90d or 12h."`
	DryRun    bool          `help:"Only say what would be removed."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (Prune) Help() string {
	return `It removes the records of old matches, and old uploads that nothing needs. Results and standings stay.

Example:
  palestra prune --older-than 90d --dry-run`
}

// Run runs the command.
func (p *Prune) Run(ctx context.Context, c *console.Console) error {
	return p.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		before := time.Now().Add(-time.Duration(p.OlderThan))
		request := &refereev1.PruneRequest{BeforeTime: timestamppb.New(before), DryRun: p.DryRun}
		removed, err := refereev1.NewAdminServiceClient(conn).Prune(ctx, request)
		if err != nil {
			return err
		}
		verb := "Removed"
		if p.DryRun {
			verb = "Would remove"
		}
		records := english.Plural(int(removed.GetRecords()), "record", "records")
		uploads := english.Plural(int(removed.GetUploads()), "upload", "uploads")
		text := fmt.Sprintf("%s %s and %s, of %.1f MB.\n", verb, records, uploads, float64(removed.GetBytes())/1e6)
		return c.PrintResponse(p.JSON, removed, text)
	})
}
