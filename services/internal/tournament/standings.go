package tournament

import (
	"cmp"
	"math"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/rating"
)

// line is an entrant's part of the standings, while they are worked out.
type line struct {
	*refereev1.Standing
	entrant int
	cross   *refereev1.CrossRow
	merit   [2]float64 // what it is ranked by, and what breaks a tie
}

// Standings returns how a tournament stands after any of its matches.
//
// A withdrawn entrant's matches count for nobody, so that the rest have all met the
// same opponents. In a Swiss tournament they stand, since later rounds depend on them.
func Standings(d *refereev1.TournamentDefinition, progress Progress) *refereev1.Standings {
	counted := slices.DeleteFunc(slices.Clone(progress.Finished), func(match Finished) bool {
		return d.GetFormat() != Swiss && slices.ContainsFunc(match.Entrants, func(entrant int) bool { return progress.Withdrawn[entrant] })
	})
	// Sums of floats depend on their order, and the standings must not.
	slices.SortFunc(counted, func(a, b Finished) int { return a.Number - b.Number })

	lines := newLines(d, counted, progress.Withdrawn)
	if d.GetFormat() == Maps {
		scoreMaps(d, lines, counted)
	} else {
		scoreDuels(d, lines, counted)
	}
	rank(lines)

	table := &refereev1.CrossTable{}
	standings := &refereev1.Standings{Name: d.GetName(), Game: d.GetGame(), Format: d.GetFormat(), Matches: uint32(len(counted)), CrossTable: table}
	for _, terrain := range d.GetMaps() {
		table.Columns = append(table.Columns, terrain.GetName())
	}
	for _, l := range lines {
		if d.GetFormat() != Maps {
			table.Columns = append(table.Columns, l.GetAgent())
			l.cross.Games, l.cross.Points = inOrder(l.cross.GetGames(), lines), inOrder(l.cross.GetPoints(), lines)
		}
		standings.Standings, table.Rows = append(standings.Standings, l.Standing), append(table.Rows, l.cross)
	}
	return standings
}

// newLines returns a line for each entrant, with its games and failures counted.
func newLines(d *refereev1.TournamentDefinition, counted []Finished, withdrawn map[int]bool) []line {
	lines := make([]line, len(d.GetEntrants()))
	columns := cmp.Or(len(d.GetMaps()), len(lines))
	for i, entrant := range d.GetEntrants() {
		lines[i] = line{
			Standing: &refereev1.Standing{Agent: entrant.GetName(), Withdrawn: withdrawn[i], Failures: map[string]uint32{}},
			entrant:  i,
			cross:    &refereev1.CrossRow{Agent: entrant.GetName(), Games: make([]uint32, columns), Points: make([]float64, columns)},
		}
	}
	for _, match := range counted {
		for i, entrant := range match.Entrants {
			lines[entrant].Games++
			if status := seatOf(match, i).GetStatus(); status != referee.StatusOK {
				lines[entrant].Failures[status]++
			}
		}
	}
	return lines
}

func seatOf(match Finished, i int) *matchv1.SeatResult { return match.Result.GetSeats()[i] }

// inOrder puts values that are by entrant index into the order of some lines.
func inOrder[T any](values []T, lines []line) []T {
	ordered := make([]T, len(lines))
	for i, l := range lines {
		ordered[i] = values[l.entrant]
	}
	return ordered
}

// rank sorts the lines, and numbers those that have a place.
func rank(lines []line) {
	tier := func(l line) int {
		switch {
		case l.GetWithdrawn():
			return 2
		case l.GetGames() == 0:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Or(tier(a)-tier(b), slices.Compare(b.merit[:], a.merit[:])) })
	for i, l := range lines {
		switch {
		case tier(l) > 0:
		case i > 0 && l.merit == lines[i-1].merit:
			l.Rank = lines[i-1].GetRank()
		default:
			l.Rank = uint32(i + 1)
		}
	}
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

func scoreDuels(d *refereev1.TournamentDefinition, lines []line, counted []Finished) {
	scores, field := make([]score, len(lines)), rating.NewField(len(lines))
	for _, match := range counted {
		var points [2]float64
		for i, entrant := range match.Entrants {
			points[i] = scores[entrant].add(seatOf(match, i))
			lines[entrant].cross.Games[match.Entrants[1-i]]++
			lines[entrant].cross.Points[match.Entrants[1-i]] += points[i]
		}
		// A game that both lose says nothing of which is the stronger, as a draw does.
		field.Add(match.Entrants[0], match.Entrants[1], (1+points[0]-points[1])/2)
	}
	for i, elo := range field.Ratings() {
		l, s := &lines[i], scores[i]
		if s.games() == 0 {
			continue
		}
		l.Wins, l.Draws, l.Losses, l.Points = uint32(s.wins), uint32(s.draws), uint32(s.losses), s.points()
		l.Elo = &refereev1.Estimate{Value: rounded(elo.Value), Margin: new(rounded(elo.Margin))}
		l.merit = [2]float64{s.share(), l.GetElo().GetValue()}
		if d.GetFormat() == Gauntlet { // where shares are against different opponents
			slices.Reverse(l.merit[:])
		}
	}
}

// rounded drops the digits that differ between processors, and the sign of a zero.
func rounded(x float64) float64 { return float64(int64(math.Round(x*1000))) / 1000 }

// The names of Belkan's means.
const (
	meanPoints     = "points"
	meanMapPercent = "map_percent"
	meanMissions   = "missions"
	meanDeaths     = "deaths"
)

func scoreMaps(d *refereev1.TournamentDefinition, lines []line, counted []Finished) {
	samples := make([]map[string][]float64, len(lines))
	for _, match := range counted {
		entrant, metrics := match.Entrants[0], seatOf(match, 0).GetMetrics()
		points := metrics[meanMapPercent]
		if belkan.Ruleset(d.GetRuleset()) == belkan.Missions {
			points = 0.6*points + 0.4*metrics[meanMissions] // the course's mark
		}
		lines[entrant].cross.Games[mapOf(d, match.Slot)]++
		lines[entrant].cross.Points[mapOf(d, match.Slot)] += points

		if samples[entrant] == nil {
			samples[entrant] = map[string][]float64{}
		}
		samples[entrant][meanPoints] = append(samples[entrant][meanPoints], points)
		for _, name := range []string{meanMapPercent, meanMissions, meanDeaths} {
			samples[entrant][name] = append(samples[entrant][name], metrics[name])
		}
	}
	for i := range lines {
		l := &lines[i]
		l.Means = map[string]*refereev1.Estimate{}
		for name, values := range samples[i] {
			mean := rating.Mean(values)
			if l.Means[name] = (&refereev1.Estimate{Value: rounded(mean.Value)}); len(values) > 1 {
				l.Means[name].Margin = new(rounded(mean.Margin))
			}
		}
		for column, games := range l.cross.GetGames() {
			l.cross.Points[column] = rounded(l.cross.GetPoints()[column] / float64(max(1, games)))
		}
		l.Points = l.GetMeans()[meanPoints].GetValue()
		l.merit[0] = l.GetPoints()
	}
}
