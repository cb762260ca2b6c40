package match

import (
	"math"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// stepsPerStanding is how often the metrics are given during a match, for a replay's graphs.
const stepsPerStanding = 10

// Result implements game.Game.
func (m *match) Result() game.Result {
	w := m.world
	switch {
	case w.Ending != "":
		lines := slices.Concat(w.Printed, w.Report(game.ThinkSeconds))
		return game.Result{
			Ending:  string(w.Ending),
			Metrics: []map[string]float64{m.finalMetrics()},
			Report:  strings.Join(lines, "\n") + "\n",
		}
	case w.Steps%stepsPerStanding == 0:
		return game.Result{Metrics: []map[string]float64{m.metrics()}}
	}
	return game.Result{}
}

// metrics returns the metrics that mean something before the end.
func (m *match) metrics() map[string]float64 {
	w := m.world
	roads, all := w.MapScores()
	if math.IsNaN(roads) {
		roads = 0
	}
	metrics := map[string]float64{
		"engineer_energy":   float64(w.EnergyUsed(rules.Engineer)),
		"technician_energy": float64(w.EnergyUsed(rules.Technician)),
		"impact":            float64(w.Impact),
		"plan_length":       float64(len(w.Pipes)),
		"road_percent":      roads,
		"map_percent":       all,
	}
	if w.Case.Level == 4 { // as in the course's report
		plan := w.Agents[rules.Engineer].Plan
		metrics["impact"] = float64(plan.Impact(w.Map))
		metrics["plan_length"] = float64(len(plan))
	}
	return metrics
}

func (m *match) finalMetrics() map[string]float64 {
	w := m.world
	metrics := m.metrics()
	metrics["success"] = yesNo(w.Success())
	metrics["honest"] = yesNo(w.Shortfall() == nil)
	metrics["on_plants"] = yesNo(w.Case.Level == 0 && w.OnPlants())
	metrics["strayed"] = yesNo(w.Agents[rules.Engineer].Strayed || w.Agents[rules.Technician].Strayed)
	metrics["optimum"], metrics["excess"] = 0, 0
	if best, known := optimum.Of(m.startMap, m.startCase); known {
		measures := map[int]float64{2: float64(w.Steps), 3: metrics["technician_energy"], 4: metrics["plan_length"]}
		metrics["optimum"] = float64(best)
		if w.Success() {
			metrics["excess"] = measures[w.Case.Level] - float64(best)
		}
	}
	return metrics
}

func yesNo(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
