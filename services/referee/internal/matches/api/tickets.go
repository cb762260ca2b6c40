package api

import (
	"context"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// issueMatchTickets returns a new ticket for each entrant of a match that dials in.
func (s *refereeService) issueMatchTickets(
	ctx context.Context, m store.Match, spec *matchv1.Spec,
) (tickets []*refereev1.Ticket, err error) {
	issued := map[store.Place]bool{}
	for i, seatSpec := range spec.GetSeats() {
		// After a repeated request id, the stored match may have fewer seats than this spec.
		if seatSpec.GetAgent() != string(seat.Join) || i >= len(m.Agents) {
			continue
		}
		place, err := s.Schedule.Place(m, i)
		if err != nil {
			return nil, err
		}
		if issued[place] {
			continue
		}
		issued[place] = true
		ticket, err := s.issueTicket(ctx, m.Agents[i], place)
		if err != nil {
			return nil, err
		}
		tickets = append(tickets, ticket)
	}
	return tickets, nil
}

// issueTicket gives a place a new ticket, and ends the connections of its earlier ones.
func (s *refereeService) issueTicket(ctx context.Context, name string, place store.Place) (*refereev1.Ticket, error) {
	secret, err := s.Keyring.IssueTicket(ctx, place)
	if err != nil {
		return nil, err
	}
	s.Lobby.Revoke(place)
	return s.showTicket(ctx, name, place, secret)
}

func (s *refereeService) showTicket(
	ctx context.Context, name string, place store.Place, secret string,
) (*refereev1.Ticket, error) {
	seats, err := s.Schedule.SeatsOf(ctx, place)
	return &refereev1.Ticket{Agent: name, Secret: secret, Seats: uint32(seats)}, err
}
