package tournament

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
)

// meanPoints is the key of a team's points among the means of its metrics.
const meanPoints = "points"

// meanOf returns the key of a metric's mean. A game may have a metric with the name of meanPoints.
func meanOf(metric game.Metric) string {
	if metric.Name == meanPoints {
		return "game_" + meanPoints
	}
	return metric.Name
}

// Finished is a match that has a result.
type Finished struct {
	Slot
	Result *matchv1.Result
}

// Tally adds up a tournament's results one at a time. Its size depends on the number of
// entrants and scenarios, and not on the number of matches.
type Tally struct {
	tournament *Tournament
	withdrawn  map[int]bool
	matches    int
	totals     []totals // by entrant index
	field      *rating.Field
	hasCosts   bool // whether any team has had points below 0
}

// totals are one entrant's sums.
type totals struct {
	games    uint32
	failures map[string]uint32 // by status

	// These are a rival's.
	wins, draws, losses uint32
	points              float64

	// These are a team's points and metrics.
	samples map[string]*rating.Sample

	// A column of the cross table is an opponent or a scenario.
	gamesByColumn  []uint32
	pointsByColumn []float64
}

// NewTally returns a tally with no results.
func (t *Tournament) NewTally(withdrawn map[int]bool) *Tally {
	entrants := len(t.Definition.GetEntrants())
	tally := &Tally{tournament: t, withdrawn: withdrawn, field: rating.NewField(entrants)}
	columns := entrants
	if t.info.Mode == game.Team {
		columns = len(t.facts)
	}
	for range entrants {
		tally.totals = append(tally.totals, totals{
			failures:       map[string]uint32{},
			samples:        map[string]*rating.Sample{},
			gamesByColumn:  make([]uint32, columns),
			pointsByColumn: make([]float64, columns),
		})
	}
	return tally
}

// Add counts a match. Sums of floats depend on their order, so add matches in the order
// of their numbers to get the same standings every time.
//
// A withdrawn entrant's matches count for nobody, so that the rest have all met the
// same opponents. In a Swiss tournament they stand, since later rounds depend on them.
func (t *Tally) Add(match Finished) {
	if t.tournament.Definition.GetFormat() != Swiss && anyWithdrawn(match.Entrants, t.withdrawn) {
		return
	}
	t.matches++
	results := t.tournament.info.EntrantResults(match.Result)
	for i, entrant := range match.Entrants {
		t.totals[entrant].games++
		if game.Failed(results[i]) {
			t.totals[entrant].failures[results[i].GetStatus()]++
		}
	}
	if t.tournament.info.Mode == game.Team {
		t.addTeam(match.Slot, results[0])
	} else {
		t.addRivals(match.Entrants, results)
	}
}

// Draw draws a round. The tally must hold the results of all earlier rounds, and no others.
func (t *Tally) Draw(round int) Draw {
	draw := Draw{Round: round}
	if t.tournament.Definition.GetFormat() == Swiss {
		draw.Tables = t.swissTables()
	}
	return draw
}

// met returns how many games two rivals have played against each other.
func (t *Tally) met(a, b int) int { return int(t.totals[a].gamesByColumn[b]) }

// addRivals counts a match as a game between each two of its rivals.
func (t *Tally) addRivals(entrants []int, results []*matchv1.SeatResult) {
	// The order of n rivals holds about n-1 independent comparisons among its n(n-1)/2
	// pairs. This weight keeps the ratings' intervals from claiming more.
	weight := 2 / float64(len(entrants))
	for i, entrant := range entrants {
		own := &t.totals[entrant]
		own.countOutcome(results[i].GetOutcome())
		own.points += game.Share(results, i)
		for j, opponent := range entrants {
			if i == j {
				continue
			}
			score := game.PairScore(results[i], results[j])
			own.gamesByColumn[opponent]++
			own.pointsByColumn[opponent] += score
			if i < j {
				// If both failed, that says as little about who is stronger as a draw does.
				lead := score - game.PairScore(results[j], results[i])
				t.field.AddWeighted(entrant, opponent, (1+lead)/2, weight)
			}
		}
	}
}

func (t *Tally) addTeam(slot Slot, result *matchv1.SeatResult) {
	info := t.tournament.info
	scenario := t.tournament.scenarioOf(slot)
	points := info.TeamPoints(t.tournament.facts[scenario], result.GetMetrics())
	t.hasCosts = t.hasCosts || points < 0

	own := &t.totals[slot.Entrants[0]]
	own.gamesByColumn[scenario]++
	own.pointsByColumn[scenario] += points
	own.observe(meanPoints, points)
	for _, metric := range info.Metrics {
		own.observe(meanOf(metric), result.GetMetrics()[metric.Name])
	}
}

func (t *totals) countOutcome(outcome string) {
	switch outcome {
	case referee.OutcomeWin:
		t.wins++
	case referee.OutcomeDraw:
		t.draws++
	default:
		t.losses++
	}
}

func (t *totals) observe(name string, value float64) {
	if t.samples[name] == nil {
		t.samples[name] = new(rating.Sample)
	}
	t.samples[name].Add(value)
}

// failedShare returns the share of its matches in which the entrant failed.
func (t *totals) failedShare() float64 {
	var failed uint32
	for _, count := range t.failures {
		failed += count
	}
	return float64(failed) / float64(max(1, t.games))
}

// share returns a rival's points a game, which are a half before any game.
func (t *totals) share() float64 {
	if t.games == 0 {
		return 0.5
	}
	return rounded(t.points) / float64(t.games)
}
