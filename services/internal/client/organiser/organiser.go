// Package organiser starts a tournament on a referee service, follows it to its end, and
// tells the user of anything that delays it.
package organiser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize/english"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
)

// needsPoll is how often the server is asked for work that no worker can take.
const needsPoll = 2 * time.Second

// ErrEntrant wraps what is wrong with an entrant's files.
var ErrEntrant = errors.New("an entrant cannot take part")

// Organiser runs tournaments as an admin of one referee service.
type Organiser struct {
	Player *remote.Player
	Admin  refereev1.AdminServiceClient
	// Alone says that the service is this process's own, so no other worker will come
	// and no other user has a claim on it.
	Alone bool
	// Say prints a line for the user.
	Say func(line string)
}

// Begin uploads the files of the game and the entrants, and starts the tournament or resumes it.
func (o Organiser) Begin(
	ctx context.Context, definition *refereev1.TournamentDefinition,
) (*refereev1.Tournament, error) {
	for _, files := range o.Player.GameFiles {
		if _, err := o.Player.Stage(ctx, files.Spec()); err != nil {
			return nil, err
		}
	}
	for _, entrant := range definition.GetEntrants() {
		var err error
		entrant.Agent, err = o.Player.Stage(ctx, entrant.GetAgent())
		if err != nil {
			if _, fromServer := status.FromError(err); !fromServer {
				err = fmt.Errorf("%w: %s: %w", ErrEntrant, entrant.GetName(), err)
			}
			return nil, err
		}
	}
	created, err := remote.Persist(ctx, o.Player.Waiting, func() (*refereev1.CreateTournamentResponse, error) {
		return o.Player.Client.CreateTournament(ctx, &refereev1.CreateTournamentRequest{Definition: definition})
	})
	if err != nil {
		return nil, err
	}
	t := created.GetTournament()
	if created.GetResumed() {
		o.Say(fmt.Sprintf("Resuming tournament %d, with %d of its %d matches finished.",
			t.GetId(), t.GetFinished(), t.GetMatches()))
	} else {
		matches := english.Plural(int(t.GetMatches()), "match", "matches")
		o.Say(fmt.Sprintf("Starting tournament %d, of %s.", t.GetId(), matches))
	}
	for _, ticket := range created.GetTickets() {
		o.Player.Invite(ticket)
	}
	if o.Alone {
		err = o.pauseOthers(ctx, t)
	}
	return t, err
}

// pauseOthers keeps tournaments that were interrupted from taking this one's cores.
func (o Organiser) pauseOthers(ctx context.Context, own *refereev1.Tournament) error {
	list, err := o.Player.Client.ListTournaments(ctx, &refereev1.ListTournamentsRequest{})
	if err != nil {
		return err
	}
	for _, t := range list.GetTournaments() {
		if t.GetId() == own.GetId() || t.GetState() != "running" {
			continue
		}
		request := &refereev1.CancelTournamentRequest{Id: t.GetId()}
		if _, err := o.Player.Client.CancelTournament(ctx, request); err != nil {
			return err
		}
		o.Say(fmt.Sprintf("Tournament %d (%s) is set aside unfinished; a file with its settings and agents resumes it.",
			t.GetId(), t.GetName()))
	}
	return nil
}

// Follow calls see as a tournament goes on, and returns it once it is no longer running.
func (o Organiser) Follow(
	ctx context.Context, id uint32, see func(*refereev1.Tournament),
) (*refereev1.Tournament, error) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	helpers.Go(func() { stop(o.watchNeeds(ctx)) })

	var awaited []string
	t, err := remote.Persist(ctx, o.Player.Waiting, func() (*refereev1.Tournament, error) {
		return remote.FollowTournament(ctx, o.Player.Client, id, func(t *refereev1.Tournament) {
			for _, name := range t.GetUnreachable() {
				if !slices.Contains(awaited, name) {
					o.Say(name + " cannot be reached, so its games wait.")
				}
			}
			awaited = t.GetUnreachable()
			see(t)
		})
	})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return t, err
}

// watchNeeds tells the user of games that no worker can take. If the organiser is Alone,
// no other worker will come, so it returns an error.
func (o Organiser) watchNeeds(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(needsPoll):
		}
		list, _ := o.Admin.ListWorkers(ctx, &refereev1.ListWorkersRequest{}) // an error waits for the next poll
		needs := strings.Join(list.GetUnmetNeeds(), " and ")
		switch {
		case needs == "":
		case !o.Alone:
			o.Player.Waiting("Some games wait for a worker that can take them; they need: " + needs)
		case len(list.GetWorkers()) > 0:
			return fmt.Errorf("some games need %s, of which this machine lacks a part: "+
				"`palestra doctor` says what to install, and running this again resumes", needs)
		}
	}
}

// Verdict returns an error unless a tournament that has ended is finished.
func (o Organiser) Verdict(ctx context.Context, t *refereev1.Tournament) error {
	switch t.GetState() {
	case "finished":
		return nil
	case "parked":
		request := &refereev1.ListMatchesRequest{TournamentId: t.GetId(), State: "parked", PageSize: 1}
		if list, _ := o.Player.Client.ListMatches(ctx, request); len(list.GetMatches()) > 0 {
			return fmt.Errorf("%s parked through no agent's fault; running this again retries. The last failed %s",
				english.Plural(int(t.GetParked()), "match is", "matches are"), list.GetMatches()[0].GetCause())
		}
	}
	return fmt.Errorf("the tournament is %s; running this again resumes it", t.GetState())
}
