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
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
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
	p, err := s.viewerOf(v.Context(), match)
	if status.Code(err) == codes.NotFound {
		return v.render(titleOf(match), "match", map[string]any{
			"Match": match,
			"Title": titleOf(match),
			"Score": s.score(match),
			"Now":   s.now(),
			"Why":   status.Convert(err).Message(),
		})
	} else if err != nil {
		return err
	}
	links, err := page.Render(templates, "match-links", match)
	if err != nil {
		return err
	}
	p.Body += links
	return v.Show(p)
}

func titleOf(match *refereev1.Match) string { return strings.Join(match.GetAgents(), " vs ") }

// viewerOf returns NOT_FOUND, and why, if there are no steps to show.
func (s *Site) viewerOf(ctx context.Context, match *refereev1.Match) (page.Page, error) {
	switch {
	case !match.GetViewable():
		return page.Page{}, status.Error(
			codes.NotFound,
			"its steps would give away its world, so your token may not see them",
		)
	case isOpen(match.GetState()):
		kind, err := s.games.Outlined(match.GetGame(), match.GetDefinition())
		if err != nil {
			return page.Page{}, err
		}
		source := viewer.Source{Events: fmt.Sprintf("/matches/%d/events", match.GetId())}
		return viewer.LivePage(kind, titleOf(match), source)
	case match.GetResult() == nil:
		return page.Page{}, status.Error(codes.NotFound, "it was not played to its end, so it has no replay")
	}
	record, err := remote.Record(ctx, s.referee, match.GetId())
	if err != nil {
		return page.Page{}, err
	}
	return viewer.Page(ctx, s.games, record)
}

// matchEvents feeds a live page from a watch of its own, which ends with the request.
func (s *Site) matchEvents(v *Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	feed := viewer.NewFeed(s.games)
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(v.Context())
	defer stop()

	watching.Go(func() {
		switch err := s.follow(ctx, id, feed); status.Code(err) {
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
		return status.Error(
			codes.Aborted,
			strings.TrimSuffix("the match is "+match.GetState()+": "+match.GetCause(), ": "),
		)
	}
	// The stored record, since its last step may have more than was streamed.
	record, err := remote.Record(ctx, s.referee, id)
	if err == nil {
		feed.Show(*record)
	}
	return err
}

func (s *Site) matchReplay(v *Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	record, err := remote.Record(v.Context(), s.referee, id)
	if err != nil {
		return err
	}
	replay, err := viewer.Page(v.Context(), s.games, record)
	if err != nil {
		return err
	}
	return v.Download(fmt.Sprintf("match-%d.html", id), replay.Write)
}

func (s *Site) matchRecord(v *Visit) error {
	id, err := v.ID()
	if err != nil {
		return err
	}
	record, err := remote.RecordToSave(v.Context(), s.referee, id)
	if err != nil {
		return err
	}
	return v.Download(fmt.Sprintf("match-%d.jsonl", id), record.WriteText)
}
