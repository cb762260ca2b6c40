package watch

import (
	"context"
	"net/http"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/seat/human"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
)

// Live is one match's page, on which a person may also play.
type Live struct {
	http.Handler
	// Desk is the person's.
	Desk *human.Desk

	feed viewer.Feed
	// blind holds the match back until it is over, since a person who walks Belkan
	// must know no more than an agent.
	blind bool
}

// NewLive returns the page for a match that is yet to be played.
func NewLive(spec *matchv1.Spec) (*Live, error) {
	played := HasHuman(spec)
	p, err := viewer.LivePage(viewer.Title(spec), viewer.Source{Events: "events", Moves: "moves", Autoplay: !played})
	if err != nil {
		return nil, err
	}
	routes := Still(p)
	l := &Live{Handler: routes, blind: played && spec.GetKnights() == nil}
	l.Desk = human.NewDesk(l.feed.Ask)
	routes.Handle("GET /events", &l.feed)
	routes.Handle("POST /moves", l.Desk)
	return l, nil
}

// HasHuman reports whether a person has a seat in a match.
func HasHuman(spec *matchv1.Spec) bool {
	for _, s := range spec.GetSeats() {
		if s.GetAgent() == string(seat.Human) {
			return true
		}
	}
	return false
}

// Showing returns a player that plays as another does, and shows it on the page.
func (l *Live) Showing(player batch.Player) batch.Player { return shown{l, player} }

type shown struct {
	live   *Live
	player batch.Player
}

func (s shown) Play(ctx context.Context, spec *matchv1.Spec, progress func(referee.Record)) (*referee.Record, error) {
	record, err := s.player.Play(ctx, spec, func(soFar referee.Record) {
		if !s.live.blind {
			s.live.feed.Show(soFar)
		}
		if progress != nil {
			progress(soFar)
		}
	})
	if err == nil {
		s.live.feed.Show(*record)
	}
	return record, err
}
