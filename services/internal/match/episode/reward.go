package episode

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// outcomeKey is the key of the weight for a win, which a loss gets with the other sign.
const outcomeKey = "outcome"

// Reward turns a match's result so far into each seat's return. A step's reward is the change in it.
type Reward struct {
	team    bool
	outcome float64
	weights []weight
}

type weight struct {
	metric string
	factor float64
}

// NewReward takes a weight for some of a game's metrics, and for "outcome". With no weights, rivals
// play for the outcome, and a team for its first metric.
func NewReward(info game.Info, factors map[string]float64) (Reward, error) {
	r := Reward{team: info.Mode == game.Team, outcome: factors[outcomeKey]}
	switch {
	case len(factors) > 0:
	case !r.team:
		r.outcome = 1
	case info.Metrics[0].LowerIsBetter:
		r.weights = []weight{{info.Metrics[0].Name, -1}}
	default:
		r.weights = []weight{{info.Metrics[0].Name, 1}}
	}
	keys := []string{outcomeKey}
	for _, metric := range info.Metrics {
		keys = append(keys, metric.Name)
	}
	for _, key := range slices.Sorted(maps.Keys(factors)) {
		if !slices.Contains(keys, key) {
			return Reward{}, fmt.Errorf("the reward has the key %.40q: choose from %s", key, strings.Join(keys, ", "))
		}
		if key != outcomeKey {
			r.weights = append(r.weights, weight{key, factors[key]})
		}
	}
	return r, nil
}

// soFar returns the return of the seat at index i from the metrics. A team's seats share their mean.
// A rival gets its lead over the mean of the others.
func (r Reward) soFar(result *matchv1.Result, i int) float64 {
	var own, others float64
	for j, seat := range result.GetSeats() {
		var worth float64
		for _, w := range r.weights {
			worth += w.factor * seat.GetMetrics()[w.metric]
		}
		if j == i {
			own = worth
		} else {
			others += worth
		}
	}
	seats := float64(len(result.GetSeats()))
	if r.team {
		return (own + others) / seats
	}
	return own - others/(seats-1)
}

// final is soFar for a match that is over, and so has an outcome.
func (r Reward) final(result *matchv1.Result, i int) float64 {
	switch result.GetSeats()[i].GetOutcome() {
	case referee.OutcomeWin:
		return r.soFar(result, i) + r.outcome
	case referee.OutcomeLoss:
		return r.soFar(result, i) - r.outcome
	}
	return r.soFar(result, i)
}
