package watch

import (
	"context"
	"net/http"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/seat/human"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
)

// Live is one match's page, on which a person may also play.
type Live struct {
	http.Handler

	kind     game.Kind
	feed     *viewer.Feed
	prompter *human.Prompter
	// holdBack keeps the match off the page until it is over. A person who plays a game
	// with hidden state must know no more than an agent would.
	holdBack bool
}

// NewLive returns the page for a match that is yet to be played.
func NewLive(kind game.Kind, spec *matchv1.Spec) (*Live, error) {
	personPlays := HasHuman(spec)
	source := viewer.Source{Events: "events", Moves: "moves", Autoplay: !personPlays}
	livePage, err := viewer.LivePage(kind, viewer.Title(kind, spec), source)
	if err != nil {
		return nil, err
	}
	feed := viewer.NewFeed(game.Catalog{kind})
	prompter := human.NewPrompter(feed.Ask)
	routes := SinglePage(livePage)
	routes.Handle("GET /events", feed)
	routes.Handle("POST /moves", prompter)
	return &Live{
		Handler:  routes,
		kind:     kind,
		feed:     feed,
		prompter: prompter,
		holdBack: personPlays && !kind.Info().Open,
	}, nil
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

// HumanSeat returns a new seat for the person at the page.
func (l *Live) HumanSeat() referee.Seat { return human.NewSeat(l.kind, l.prompter) }

// Showing returns a player that plays as another does, and shows the match on the page.
func (l *Live) Showing(player batch.Player) batch.Player { return shownPlayer{live: l, player: player} }

type shownPlayer struct {
	live   *Live
	player batch.Player
}

func (s shownPlayer) Play(
	ctx context.Context, spec *matchv1.Spec, progress func(referee.Record),
) (*referee.Record, error) {
	record, err := s.player.Play(ctx, spec, func(soFar referee.Record) {
		if !s.live.holdBack {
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
