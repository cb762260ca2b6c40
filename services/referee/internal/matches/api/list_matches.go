package api

import (
	"context"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func (s *refereeService) ListMatches(
	ctx context.Context, request *refereev1.ListMatchesRequest,
) (*refereev1.ListMatchesResponse, error) {
	filter, err := s.filterOf(ctx, request)
	if err != nil {
		return nil, err
	}
	matches, next, err := listPage(request,
		func(page store.Page) ([]store.Match, error) { return s.Store.Matches(ctx, filter, page) },
		func(m store.Match) uint32 { return m.ID })
	if err != nil {
		return nil, err
	}
	if err := s.fillInScenarios(ctx, matches); err != nil {
		return nil, err
	}
	response := &refereev1.ListMatchesResponse{NextPageToken: next}
	for _, m := range matches {
		v := s.viewOf(access.From(ctx), m)
		summary := s.summary(v)
		summary.Scenario = m.Scenario
		if v.Owns() { // A seed gives away all that is random in a match.
			summary.Seed = m.Seed
		}
		response.Matches = append(response.Matches, summary)
	}
	return response, nil
}

func (s *refereeService) filterOf(ctx context.Context, request *refereev1.ListMatchesRequest) (store.Filter, error) {
	filter := store.Filter{
		Tournament: request.GetTournamentId(),
		Game:       request.GetGame(),
		State:      request.GetState(),
		Agent:      request.GetAgent(),
		Opponent:   request.GetOpponent(),
	}
	if caller := access.From(ctx); caller.Role != access.Admin {
		filter.VisibleTo = caller.Name
	}
	switch states := []string{"", store.Finished, store.Parked, store.Cancelled}; {
	case filter.State == schedule.Running:
		filter.State = store.Queued
		filter.Among = s.Dispatcher.Running()
	case filter.State == store.Queued:
		filter.Except = s.Dispatcher.Running()
	case !slices.Contains(states, filter.State):
		const format = "there is no state %.40q: use queued, running, finished, parked or cancelled"
		return filter, status.Errorf(codes.InvalidArgument, format, filter.State)
	}
	if request.GetScenario() == "" {
		return filter, nil
	}
	if filter.Tournament == 0 {
		return filter, status.Error(
			codes.InvalidArgument,
			"to choose matches by their scenario, name their tournament too",
		)
	}
	t, err := s.Store.Tournament(ctx, filter.Tournament)
	if err != nil {
		return filter, err
	}
	filter.SlotGames = t.GamesOn(request.GetScenario())
	return filter, nil
}

// fillInScenarios gives the matches of tournaments their scenarios and seeds. It reads each tournament once.
func (s *refereeService) fillInScenarios(ctx context.Context, matches []store.Match) (err error) {
	tournaments := map[uint32]store.Tournament{}
	for i, m := range matches {
		if m.Tournament == 0 {
			continue
		}
		t, known := tournaments[m.Tournament]
		if !known {
			if t, err = s.Store.Tournament(ctx, m.Tournament); err != nil {
				return err
			}
			tournaments[m.Tournament] = t
		}
		matches[i].Scenario = t.ScenarioName(m.Slot)
		matches[i].Seed = new(t.Spec(m.Slot).GetSeed())
	}
	return nil
}
