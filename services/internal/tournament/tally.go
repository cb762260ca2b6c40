package tournament

import (
	"cmp"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/rating"
)

// Tally adds up a tournament's results one at a time. Its size depends on the number of
// entrants and maps, and not on the number of matches.
type Tally struct {
	definition *refereev1.TournamentDefinition
	withdrawn  map[int]bool
	matches    int

	// All these are by entrant index.
	totals []totals
	scores []score
	field  *rating.Field
}

// totals are one entrant's sums.
type totals struct {
	games    uint32
	failures map[string]uint32
	samples  map[string]*rating.Sample
	// A column of the cross table is an opponent or a map.
	gamesByColumn  []uint32
	pointsByColumn []float64
}

// NewTally returns a tally with no results.
func NewTally(d *refereev1.TournamentDefinition, withdrawn map[int]bool) *Tally {
	n := len(d.GetEntrants())
	t := &Tally{
		definition: d, withdrawn: withdrawn,
		totals: make([]totals, n), scores: make([]score, n), field: rating.NewField(n),
	}
	columns := cmp.Or(len(d.GetMaps()), n)
	for i := range t.totals {
		t.totals[i] = totals{
			failures: map[string]uint32{}, samples: map[string]*rating.Sample{},
			gamesByColumn: make([]uint32, columns), pointsByColumn: make([]float64, columns),
		}
	}
	return t
}

// Add counts a match. Sums of floats depend on their order, so add matches in the order
// of their numbers to get the same standings every time.
//
// A withdrawn entrant's matches count for nobody, so that the rest have all met the
// same opponents. In a Swiss tournament they stand, since later rounds depend on them.
func (t *Tally) Add(match Finished) {
	if t.definition.GetFormat() != Swiss && anyWithdrawn(match.Entrants, t.withdrawn) {
		return
	}
	t.matches++
	for i, entrant := range match.Entrants {
		t.totals[entrant].games++
		if status := seatOf(match, i).GetStatus(); status != referee.StatusOK {
			t.totals[entrant].failures[status]++
		}
	}
	if t.definition.GetFormat() == Maps {
		t.addMap(match)
	} else {
		t.addDuel(match)
	}
}

// Draw draws a round. The tally must hold the results of all earlier rounds, and no others.
func (t *Tally) Draw(round int) Draw {
	draw := Draw{Round: round}
	if t.definition.GetFormat() == Swiss {
		draw.Pairs = t.swissPairs()
	}
	return draw
}

// met returns how many games two entrants have played against each other.
func (t *Tally) met(a, b int) int { return int(t.totals[a].gamesByColumn[b]) }

func seatOf(match Finished, i int) *matchv1.SeatResult { return match.Result.GetSeats()[i] }

func (t *Tally) addDuel(match Finished) {
	var points [2]float64
	for i, entrant := range match.Entrants {
		opponent := match.Entrants[1-i]
		points[i] = t.scores[entrant].add(seatOf(match, i))
		t.totals[entrant].gamesByColumn[opponent]++
		t.totals[entrant].pointsByColumn[opponent] += points[i]
	}
	// A game that both lose says nothing of which is the stronger, as a draw does.
	t.field.Add(match.Entrants[0], match.Entrants[1], (1+points[0]-points[1])/2)
}

// The names of Belkan's means.
const (
	meanPoints     = "points"
	meanMapPercent = "map_percent"
	meanMissions   = "missions"
	meanDeaths     = "deaths"
)

func (t *Tally) addMap(match Finished) {
	metrics := seatOf(match, 0).GetMetrics()
	points := metrics[meanMapPercent]
	if belkan.Ruleset(t.definition.GetRuleset()) == belkan.Missions {
		points = 0.6*points + 0.4*metrics[meanMissions] // the course's mark
	}
	own := &t.totals[match.Entrants[0]]
	column := mapOf(t.definition, match.Slot)
	own.gamesByColumn[column]++
	own.pointsByColumn[column] += points
	own.observe(meanPoints, points)
	for _, name := range []string{meanMapPercent, meanMissions, meanDeaths} {
		own.observe(name, metrics[name])
	}
}

func (t *totals) observe(name string, value float64) {
	if t.samples[name] == nil {
		t.samples[name] = new(rating.Sample)
	}
	t.samples[name].Add(value)
}

// score counts one entrant's knight games.
type score struct{ wins, draws, losses int }

// add counts a game, and returns its points.
func (s *score) add(seat *matchv1.SeatResult) float64 {
	switch seat.GetOutcome() {
	case referee.OutcomeWin:
		s.wins++
		return 1
	case referee.OutcomeDraw:
		s.draws++
		return 0.5
	}
	s.losses++
	return 0
}

func (s score) games() int      { return s.wins + s.draws + s.losses }
func (s score) points() float64 { return float64(2*s.wins+s.draws) / 2 }

// share returns the points a game, which are a half before any game.
func (s score) share() float64 {
	if s.games() == 0 {
		return 0.5
	}
	return s.points() / float64(s.games())
}
