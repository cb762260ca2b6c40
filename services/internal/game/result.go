package game

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// EntrantResults returns one result for each entrant of a match, in seat order.
//
// The seats of a team become one result. That is the result of the first seat that
// failed, or else of the first seat, with the time and the rejections of all of them.
func (i Info) EntrantResults(result *matchv1.Result) []*matchv1.SeatResult {
	seats := result.GetSeats()
	if i.Mode != Team || len(seats) <= 1 {
		return seats
	}
	firstFailure := slices.IndexFunc(seats, Failed)
	team := proto.CloneOf(seats[max(0, firstFailure)])
	team.ThinkSeconds, team.CpuSeconds, team.Rejections = 0, 0, 0
	for _, seat := range seats {
		team.ThinkSeconds += seat.GetThinkSeconds()
		team.CpuSeconds += seat.GetCpuSeconds()
		team.Rejections += seat.GetRejections()
	}
	return []*matchv1.SeatResult{team}
}

// Failed reports whether a seat's agent failed.
func Failed(seat *matchv1.SeatResult) bool { return seat.GetStatus() != referee.StatusOK }

// PairScore returns what one rival earns against another in the same match: 1 for a
// better place, a half for the same place, and 0 for a worse one. A rival that failed
// earns 0, even against another that failed.
func PairScore(own, other *matchv1.SeatResult) float64 {
	switch {
	case Failed(own):
		return 0
	case Failed(other):
		return 1
	}
	ahead := cmp.Compare(place(other), place(own))
	return float64(1+ahead) / 2
}

// place returns a number that is lower for a seat that did better.
func place(seat *matchv1.SeatResult) int {
	if seat.GetRank() > 0 {
		return int(seat.GetRank())
	}
	return slices.Index([]string{referee.OutcomeWin, referee.OutcomeDraw, referee.OutcomeLoss}, seat.GetOutcome())
}

// Share returns the mean of a rival's PairScore against each of the others, from 0 to 1.
// Between two rivals it is 1 for a win and a half for a draw.
func Share(rivals []*matchv1.SeatResult, own int) float64 {
	var sum float64
	for other := range rivals {
		if other != own {
			sum += PairScore(rivals[own], rivals[other])
		}
	}
	return sum / float64(len(rivals)-1)
}

// TeamPoints returns what a team's metrics earn in a tournament, under a set-up's facts.
func (i Info) TeamPoints(facts Facts, metrics map[string]float64) float64 {
	if len(facts.Weights) == 0 {
		first := i.Metrics[0]
		if first.LowerIsBetter {
			return -metrics[first.Name]
		}
		return metrics[first.Name]
	}
	// A sum of floats depends on its order, so this follows the game's list.
	var points float64
	for _, metric := range i.Metrics {
		points += facts.Weights[metric.Name] * metrics[metric.Name]
	}
	return points
}
