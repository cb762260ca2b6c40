package main

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/dustin/go-humanize/english"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/format/span"
)

type pruneCommand struct {
	OlderThan span.WithUnit `required:"" placeholder:"AGE" help:"Such as 90d or 12h."`
	DryRun    bool          `help:"Only say what would be removed."`
	refereeFlags
	JSON bool `help:"Print JSON."`
}

func (pruneCommand) Help() string {
	return `It removes the records of old matches, and old uploads that nothing needs. Results and standings stay.

Example:
  palestra prune --older-than 90d --dry-run`
}

func (p *pruneCommand) Run(ctx context.Context, c *console) error {
	return p.with(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.PruneRequest{BeforeTime: timestamppb.New(time.Now().Add(-time.Duration(p.OlderThan))), DryRun: p.DryRun}
		gone, err := refereev1.NewAdminServiceClient(conn).Prune(ctx, request)
		if err != nil {
			return err
		}
		verb := "Removed"
		if p.DryRun {
			verb = "Would remove"
		}
		return c.answer(p.JSON, gone, fmt.Sprintf("%s %s and %s, of %.1f MB.\n", verb,
			english.Plural(int(gone.GetRecords()), "record", "records"), english.Plural(int(gone.GetUploads()), "upload", "uploads"), float64(gone.GetBytes())/1e6))
	})
}
