package api

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// A watcher reads a tournament's progress from the store seldom, but asks the
	// dispatcher often whether the end has come.
	progressPoll = 500 * time.Millisecond
	endPoll      = 20 * time.Millisecond
)

func (s *refereeService) CreateTournament(
	ctx context.Context,
	request *refereev1.CreateTournamentRequest,
) (*refereev1.CreateTournamentResponse, error) {
	id, resumed, err := s.Schedule.AddTournament(ctx, request.GetDefinition())
	if err != nil {
		return nil, err
	}
	response := &refereev1.CreateTournamentResponse{Resumed: resumed}
	for i, entrant := range request.GetDefinition().GetEntrants() {
		if entrant.GetAgent() != string(seat.Join) {
			continue
		}
		// The place keeps its earlier tickets, since they may have been passed on.
		place := store.Place{Tournament: id, Index: i}
		secret, err := s.Keyring.AddTicket(ctx, place)
		if err != nil {
			return nil, err
		}
		if secret == "" {
			continue
		}
		ticket, err := s.showTicket(ctx, entrant.GetName(), place, secret)
		if err != nil {
			return nil, err
		}
		response.Tickets = append(response.Tickets, ticket)
	}
	response.Tournament, _, err = s.progress(ctx, id)
	return response, err
}

// progress returns a tournament without its standings.
func (s *refereeService) progress(ctx context.Context, id uint32) (*refereev1.Tournament, store.Tournament, error) {
	t, err := s.Store.Tournament(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = status.Errorf(codes.NotFound, "there is no tournament %d", id)
	}
	if err != nil {
		return nil, t, err
	}
	return s.Schedule.Summary(t), t, nil
}

// tournament returns a tournament with its standings.
func (s *refereeService) tournament(ctx context.Context, id uint32) (*refereev1.Tournament, error) {
	summary, t, err := s.progress(ctx, id)
	if err != nil {
		return nil, err
	}
	tally, err := s.Store.Tally(ctx, t)
	if err != nil {
		return nil, err
	}
	summary.Standings = tally.Standings()
	return summary, nil
}

// after returns a tournament once a change to it has gone well.
func (s *refereeService) after(ctx context.Context, id uint32, change error) (*refereev1.Tournament, error) {
	if change != nil && !errors.Is(change, store.ErrNotFound) {
		return nil, change
	}
	return s.tournament(ctx, id)
}

func (s *refereeService) GetTournament(
	ctx context.Context,
	request *refereev1.GetTournamentRequest,
) (*refereev1.GetTournamentResponse, error) {
	t, err := s.tournament(ctx, request.GetId())
	return &refereev1.GetTournamentResponse{Tournament: t}, err
}

func (s *refereeService) ListTournaments(
	ctx context.Context,
	request *refereev1.ListTournamentsRequest,
) (*refereev1.ListTournamentsResponse, error) {
	tournaments, next, err := listPage(request,
		func(page store.Page) ([]store.Tournament, error) { return s.Store.Tournaments(ctx, page) },
		func(t store.Tournament) uint32 { return t.ID })
	if err != nil {
		return nil, err
	}
	response := &refereev1.ListTournamentsResponse{NextPageToken: next}
	for _, t := range tournaments {
		response.Tournaments = append(response.Tournaments, s.Schedule.Summary(t))
	}
	return response, nil
}

func (s *refereeService) WatchTournament(
	request *refereev1.WatchTournamentRequest,
	stream grpc.ServerStreamingServer[refereev1.WatchTournamentResponse],
) error {
	ctx, id := stream.Context(), request.GetId()
	for sent := (*refereev1.Tournament)(nil); ; {
		t, _, err := s.progress(ctx, id)
		if err == nil && t.GetState() != schedule.Running {
			t, err = s.tournament(ctx, id)
		}
		if err != nil {
			return err
		}
		if !proto.Equal(t, sent) {
			err := stream.Send(&refereev1.WatchTournamentResponse{Tournament: t})
			if err != nil || t.GetState() != schedule.Running {
				return err
			}
			sent = t
		}
		for range progressPoll / endPoll {
			select {
			case <-time.After(endPoll):
			case <-ctx.Done():
				return ctx.Err()
			}
			if !s.Dispatcher.Busy(dispatch.Line{Tournament: id}) {
				break
			}
		}
	}
}

func (s *refereeService) CancelTournament(
	ctx context.Context,
	request *refereev1.CancelTournamentRequest,
) (*refereev1.CancelTournamentResponse, error) {
	t, err := s.after(ctx, request.GetId(), s.Schedule.CancelTournament(ctx, request.GetId()))
	return &refereev1.CancelTournamentResponse{Tournament: t}, err
}

func (s *refereeService) WithdrawEntrant(
	ctx context.Context,
	request *refereev1.WithdrawEntrantRequest,
) (*refereev1.WithdrawEntrantResponse, error) {
	id := request.GetTournamentId()
	t, err := s.after(ctx, id, s.Schedule.Withdraw(ctx, id, request.GetName()))
	return &refereev1.WithdrawEntrantResponse{Tournament: t}, err
}

func (s *refereeService) ReplayEntrant(
	ctx context.Context,
	request *refereev1.ReplayEntrantRequest,
) (*refereev1.ReplayEntrantResponse, error) {
	id := request.GetTournamentId()
	t, err := s.after(ctx, id, s.Schedule.Replay(ctx, id, request.GetName(), request.GetAgent()))
	return &refereev1.ReplayEntrantResponse{Tournament: t}, err
}

func (s *refereeService) ReissueTicket(
	ctx context.Context,
	request *refereev1.ReissueTicketRequest,
) (*refereev1.ReissueTicketResponse, error) {
	t, i, err := s.Schedule.Entrant(ctx, request.GetTournamentId(), request.GetName())
	if err != nil {
		return nil, err
	}
	if t.Definition.GetEntrants()[i].GetAgent() != string(seat.Join) {
		return nil, status.Errorf(
			codes.FailedPrecondition,
			"%s does not dial in, so it needs no ticket",
			request.GetName(),
		)
	}
	ticket, err := s.issueTicket(ctx, request.GetName(), store.Place{Tournament: t.ID, Index: i})
	return &refereev1.ReissueTicketResponse{Ticket: ticket}, err
}
