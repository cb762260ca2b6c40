package game

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
)

const (
	defaultPlayouts = 400
	maxPlayouts     = 1_000_000
	defaultDepth    = 200
	maxDepth        = 100_000

	// A search takes at most half of the turn's time, and a twentieth of the bank.
	turnShares = 2
	bankShares = 20
)

// mctsDefinition describes the agent that searches with a game's own rules. G must be a Copier.
func mctsDefinition[Move any, G Game[Move]]() agent.Definition {
	return agent.Definition{
		Name:    "mcts",
		Summary: "Monte Carlo tree search with the game's own rules",
		Games:   []string{agent.AnyGame},
		Options: []agent.Option{
			{Name: "iterations", Summary: fmt.Sprintf("playouts a turn, if the clock allows (%d)", defaultPlayouts)},
			{Name: "depth", Summary: fmt.Sprintf("the most moves in a playout (%d)", defaultDepth)},
			{Name: "metric", Summary: "a team's metric to raise, or -NAME to lower (none: play to win)"},
		},
		New: func(start agent.Start) (agent.Agent, error) {
			playouts, playoutsErr := start.Options.Int("iterations", defaultPlayouts, 1, maxPlayouts)
			depth, depthErr := start.Options.Int("depth", defaultDepth, 1, maxDepth)
			if err := errors.Join(playoutsErr, depthErr); err != nil {
				return nil, err
			}
			if start.Seats == 1 && start.Options["metric"] == "" {
				return nil, errors.New("a game of one seat has no winner: give the option metric")
			}
			return &mcts[Move, G]{start: start, playouts: playouts, depth: depth}, nil
		},
	}
}

type mcts[Move any, G Game[Move]] struct {
	start           agent.Start
	playouts, depth int
}

// Act panics if the game cannot be searched, since an agent has no other way to fail.
func (m *mcts[Move, G]) Act(ctx context.Context, obs *agent.Observation) agent.Action {
	deadline := m.start.Now().Add(thinkingTime(obs))
	state, err := decodeSnapshot[G](obs.Custom.Snapshot)
	if err != nil {
		panic(err)
	}
	moves := state.LegalMoves()
	if len(moves) == 0 {
		panic("mcts needs a game that lists its legal moves")
	}
	t := tree[Move]{
		random:    m.start.Rand,
		depth:     m.depth,
		rewards:   m.rewards,
		outOfTime: func() bool { return ctx.Err() != nil || obs.TimeLeft > 0 && m.start.Now().After(deadline) },
		lowest:    math.Inf(1),
		highest:   math.Inf(-1),
	}
	done := 0
	for len(moves) > 1 && done < m.playouts && t.playOut(any(state).(Copier[G]).Copy()) {
		done++
	}
	return agent.Action{Move: t.best(state.ToAct(), moves), Note: fmt.Sprint(done, " playouts")}
}

func thinkingTime(obs *agent.Observation) time.Duration {
	if obs.BankLeft > 0 {
		return min(obs.TimeLeft/turnShares, obs.BankLeft/bankShares)
	}
	return obs.TimeLeft / turnShares
}

// rewards returns what a playout's last state is worth to each seat.
func (m *mcts[Move, G]) rewards(state Game[Move]) []float64 {
	rewards := make([]float64, m.start.Seats)
	result := state.Result()
	if metric := m.start.Options["metric"]; metric != "" {
		total := teamTotal(result, metric)
		for i := range rewards {
			rewards[i] = total
		}
		return rewards
	}
	if state.ToAct() != 0 {
		return rewards // as a draw
	}
	// A seat gains a point for each rival behind it, and loses one for each ahead.
	for i, rank := range result.Ranks {
		for _, other := range result.Ranks {
			rewards[i] += float64(max(-1, min(1, other-rank)))
		}
	}
	return rewards
}

func teamTotal(result Result, metric string) float64 {
	name, isCost := strings.CutPrefix(metric, "-")
	total, found := 0.0, false
	for _, metrics := range result.Metrics {
		value, ok := metrics[name]
		total += value
		found = found || ok
	}
	if !found {
		panic(fmt.Sprintf("the game has no metric called %.40q", name))
	}
	if isCost {
		return -total
	}
	return total
}
