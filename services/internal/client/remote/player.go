package remote

import (
	"context"
	"fmt"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/environment"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// Parallel is how many matches a batch keeps on a server at once, unless told. The
// server plays only as many as its workers have cores for.
const Parallel = 32

const cancelTimeout = 2 * time.Second

// Player is a batch.Player that has its matches played on a server.
type Player struct {
	Client refereev1.RefereeServiceClient
	// NewID returns a string that no other call has.
	NewID func() string
	// Bundles, if set, returns the files that a seat names by their sum, for upload.
	Bundles func(ctx context.Context, sum string) ([]byte, error)
	// GameFiles are the files of a game, of its agents and of an environment. Each is uploaded when a
	// match needs it.
	GameFiles []*bundle.Bundle
	// Waiting, if set, is told why a match is not being played.
	Waiting func(reason string)
	// Invite, if set, is given the ticket of each seat that is to dial in.
	Invite func(*refereev1.Ticket)

	mu       sync.Mutex
	uploaded map[string]string
}

// Play implements batch.Player. If ctx ends first, it cancels the match.
func (p *Player) Play(ctx context.Context, spec *matchv1.Spec, progress func(referee.Record)) (*referee.Record, error) {
	request := &refereev1.CreateMatchRequest{Spec: proto.CloneOf(spec), RequestId: p.NewID()}
	for _, s := range request.GetSpec().GetSeats() {
		var err error
		if s.Agent, err = p.Stage(ctx, s.GetAgent()); err != nil {
			return nil, err
		}
	}
	for _, sum := range append(external.Sums(spec), environment.Sums(spec)...) {
		if _, err := p.Stage(ctx, string(seat.Files)+":"+sum); err != nil {
			return nil, err
		}
	}
	created, err := Persist(ctx, p.Waiting, func() (*refereev1.CreateMatchResponse, error) {
		return p.Client.CreateMatch(ctx, request)
	})
	if err != nil {
		return nil, err
	}
	for _, ticket := range created.GetTickets() {
		if p.Invite != nil {
			p.Invite(ticket)
		}
	}

	id := created.GetMatch().GetId()
	match, err := p.await(ctx, id, progress)
	if err != nil {
		cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
		defer cancel()
		// If this fails, the server only plays a match that nobody waits for.
		_, _ = p.Client.CancelMatch(cleanup, &refereev1.CancelMatchRequest{Id: id})
		return nil, err
	}
	switch {
	case match.GetCause() != "":
		return nil, fmt.Errorf("match %d is %s: %s", id, match.GetState(), match.GetCause())
	case match.GetResult() == nil:
		return nil, fmt.Errorf("match %d is %s", id, match.GetState())
	}
	return Persist(ctx, p.Waiting, func() (*referee.Record, error) { return Record(ctx, p.Client, id) })
}

func (p *Player) await(ctx context.Context, id uint32, progress func(referee.Record)) (*refereev1.Match, error) {
	request := &refereev1.WatchMatchRequest{Id: id, Steps: progress != nil}
	return Persist(ctx, p.Waiting, func() (*refereev1.Match, error) {
		return watch(ctx, p.Client, request, func(match *refereev1.Match, soFar referee.Record) {
			if match.GetState() == "queued" && match.GetCause() != "" && p.Waiting != nil {
				p.Waiting(match.GetCause())
			}
			soFar.Result = nil
			if soFar.Header != nil {
				progress(soFar)
			}
		})
	})
}

// Stage returns an agent's address as the server must have it. If the agent has files
// here, it uploads them, once.
func (p *Player) Stage(ctx context.Context, agent string) (string, error) {
	address, err := seat.Parse(agent)
	if err != nil {
		return agent, err
	}
	hasLocalFiles := address.Kind == seat.Path ||
		address.Kind == seat.Files && (p.Bundles != nil || p.gameFile(address) != nil)
	if !hasLocalFiles {
		return agent, nil
	}
	location, options := seat.CutOptions(agent)
	p.mu.Lock()
	defer p.mu.Unlock()
	if staged, ok := p.uploaded[location]; ok {
		return staged + options, nil
	}
	archive, err := p.archive(ctx, address)
	if err != nil {
		return "", err
	}
	staged, err := Persist(ctx, p.Waiting, func() (string, error) { return Upload(ctx, p.Client, archive) })
	if err != nil {
		return "", fmt.Errorf("upload %s: %w", agent, err)
	}
	if p.uploaded == nil {
		p.uploaded = map[string]string{}
	}
	p.uploaded[location] = staged
	return staged + options, nil
}

// gameFile returns the one of the GameFiles that an address names, or nil.
func (p *Player) gameFile(address seat.Address) *bundle.Bundle {
	for _, files := range p.GameFiles {
		if address.Kind == seat.Files && files.Sum() == address.Target {
			return files
		}
	}
	return nil
}

func (p *Player) archive(ctx context.Context, address seat.Address) ([]byte, error) {
	if files := p.gameFile(address); files != nil {
		return files.Bytes(), nil
	}
	if address.Kind == seat.Files {
		return p.Bundles(ctx, address.Target)
	}
	files, err := bundle.Pack(address.Target)
	if err != nil {
		return nil, err
	}
	return files.Bytes(), nil
}
