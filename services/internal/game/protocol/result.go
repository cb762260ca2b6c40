package protocol

import (
	"cmp"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// EndingTurnLimit is the ending of a match that the referee stopped after its most turns.
const EndingTurnLimit = "turn_limit"

// Result implements referee.Game. Each seat keeps its latest metrics, also if an agent failed.
func (h *history) Result(failed []bool) *matchv1.Result {
	result := &matchv1.Result{Steps: uint32(h.turns), Ending: cmp.Or(h.state.GetEnding(), "the_rules")}
	switch {
	case slices.Contains(failed, true):
		result.Ending = referee.EndingForfeit
	case h.state.GetToAct() != 0:
		result.Ending = EndingTurnLimit
	}
	for _, seat := range h.standings {
		own := &matchv1.SeatResult{Outcome: referee.OutcomeNone, Metrics: h.metricsOf(seat)}
		result.Seats = append(result.Seats, own)
	}
	if !h.definition.GetTeam() {
		Rank(result, h.scores(slices.Contains(failed, true)), failed)
	}
	return result
}

// scores returns a number for each seat, of which more is better. They follow the game's latest
// ranks if it gave every seat one. Otherwise a forfeit leaves the order to the first metric, and
// the turn limit is a draw.
func (h *history) scores(forfeit bool) []float64 {
	ranked := !slices.ContainsFunc(h.standings, func(seat standing) bool { return seat.rank == 0 })
	metrics := h.definition.GetMetrics()
	scores := make([]float64, len(h.standings))
	for i, seat := range h.standings {
		switch {
		case ranked:
			scores[i] = -float64(seat.rank)
		case !forfeit || len(metrics) == 0:
		case metrics[0].GetLowerIsBetter():
			scores[i] = -seat.metrics[0]
		default:
			scores[i] = seat.metrics[0]
		}
	}
	return scores
}

// Rank sets a result's winner, and each seat's rank and outcome, from the seats' scores.
// A higher score is better, and a seat that failed comes after all that did not.
// Several seats in first place draw.
func Rank(result *matchv1.Result, scores []float64, failed []bool) {
	beats := func(a, b int) bool { return !failed[a] && (failed[b] || scores[a] > scores[b]) }
	var leaders []int
	for i, seat := range result.GetSeats() {
		seat.Rank = 1
		seat.Outcome = referee.OutcomeLoss
		for other := range scores {
			if beats(other, i) {
				seat.Rank++
			}
		}
		if seat.GetRank() == 1 && !failed[i] {
			seat.Outcome = referee.OutcomeDraw
			leaders = append(leaders, i)
		}
	}
	if len(leaders) == 1 {
		result.Winner = uint32(leaders[0] + 1)
		result.GetSeats()[leaders[0]].Outcome = referee.OutcomeWin
	}
}
