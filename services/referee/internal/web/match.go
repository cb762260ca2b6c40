package web

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/page"
	"github.com/palestra-arena/palestra/services/internal/remote"
	"github.com/palestra-arena/palestra/services/internal/viewer"
)

// match shows the viewer if there are steps that the visitor may see, and otherwise
// how the match stands.
func (s *Site) match(v *Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	found, err := s.referee.GetMatch(v.Context(), &refereev1.GetMatchRequest{Id: id})
	if err != nil {
		return err
	}
	match := found.GetMatch()
	title := strings.Join(match.GetAgents(), " vs ")

	var p page.Page
	switch {
	case match.GetViewable() && isOpen(match.GetState()):
		p, err = viewer.LivePage(title, viewer.Source{Events: fmt.Sprintf("/matches/%d/events", id)})
	case match.GetViewable() && match.GetResult() != nil:
		var record *referee.Record
		if record, err = remote.Record(v.Context(), s.referee, id); err == nil {
			p, err = viewer.Page(record)
		}
	default:
		return v.render(title, "match", map[string]any{"Match": match, "Title": title, "Now": s.now()})
	}
	if err != nil {
		return err
	}
	links, err := page.Render(templates, "match-links", match)
	if err != nil {
		return err
	}
	p.Body += links
	return v.Show(p)
}

// matchEvents feeds a live page from a watch of its own, which ends with the request.
func (s *Site) matchEvents(v *Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	var feed viewer.Feed
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(v.Context())
	defer stop()

	watching.Go(func() {
		switch err := s.follow(ctx, id, &feed); status.Code(err) {
		case codes.OK:
		case codes.Unavailable, codes.Canceled:
			stop() // the page will ask again
		default:
			_, problem := s.describe(v.R, err)
			feed.Fail(sentence(problem))
		}
	})
	feed.ServeHTTP(v.W, v.R.WithContext(ctx))
	return nil
}

func (s *Site) follow(ctx context.Context, id uint32, feed *viewer.Feed) error {
	match, err := remote.Follow(ctx, s.referee, id, func(match *refereev1.Match, soFar referee.Record) {
		feed.Wait(sentence(match.GetCause()))
		if match.GetResult() == nil {
			feed.Show(soFar)
		}
	})
	if err != nil {
		return err
	}
	if match.GetResult() == nil {
		return status.Error(codes.Aborted, strings.TrimSuffix("the match is "+match.GetState()+": "+match.GetCause(), ": "))
	}
	// The stored record, since its last step may have more than was streamed.
	record, err := remote.Record(ctx, s.referee, id)
	if err == nil {
		feed.Show(*record)
	}
	return err
}

func (s *Site) matchReplay(v *Visit) error {
	id, record, err := s.record(v)
	if err != nil {
		return err
	}
	replay, err := viewer.Page(record)
	if err != nil {
		return err
	}
	return v.Download(fmt.Sprintf("match-%d.html", id), replay.Write)
}

func (s *Site) matchRecord(v *Visit) error {
	id, record, err := s.record(v)
	if err != nil {
		return err
	}
	return v.Download(fmt.Sprintf("match-%d.jsonl", id), record.WriteText)
}

func (s *Site) record(v *Visit) (id uint32, record *referee.Record, err error) {
	if id, err = v.ID(); err == nil {
		record, err = remote.Record(v.Context(), s.referee, id)
	}
	return id, record, err
}
