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

type Prune struct {
	OlderThan span.WithUnit `required:"" placeholder:"AGE" help:"Such as 90d or 12h."`
	DryRun    bool          `help:"Only say what would be removed."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

func (Prune) Help() string {
	return `It removes the records of old matches, and old uploads that nothing needs. Results and standings stay.

Example:
  palestra prune --older-than 90d --dry-run`
}

func (p *Prune) Run(ctx context.Context, c *console.Console) error {
	return p.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.PruneRequest{BeforeTime: timestamppb.New(time.Now().Add(-time.Duration(p.OlderThan))), DryRun: p.DryRun}
		gone, err := refereev1.NewAdminServiceClient(conn).Prune(ctx, request)
		if err != nil {
			return err
		}
		verb := "Removed"
		if p.DryRun {
			verb = "Would remove"
		}
		return c.PrintResponse(p.JSON, gone, fmt.Sprintf("%s %s and %s, of %.1f MB.\n", verb,
			english.Plural(int(gone.GetRecords()), "record", "records"), english.Plural(int(gone.GetUploads()), "upload", "uploads"), float64(gone.GetBytes())/1e6))
	})
}
