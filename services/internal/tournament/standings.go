package tournament

import (
	"cmp"
	"maps"
	"math"
	"slices"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// line is an entrant's part of the standings, while they are worked out.
type line struct {
	*refereev1.Standing
	entrant int
	cross   *refereev1.CrossRow
	merit   [2]float64 // what it is ranked by, and what breaks a tie
}

// Standings returns how a tournament stands after any of its matches.
func Standings(d *refereev1.TournamentDefinition, progress Progress) *refereev1.Standings {
	tally := NewTally(d, progress.Withdrawn)
	byNumber := func(a, b Finished) int { return a.Number - b.Number }
	for _, match := range slices.SortedFunc(slices.Values(progress.Finished), byNumber) {
		tally.Add(match)
	}
	return tally.Standings()
}

// Standings returns how the tournament stands after the matches that were added.
func (t *Tally) Standings() *refereev1.Standings {
	d := t.definition
	lines := t.newLines()
	if d.GetFormat() == Maps {
		t.scoreMaps(lines)
	} else {
		t.scoreDuels(lines)
	}
	rank(lines)

	table := &refereev1.CrossTable{}
	standings := &refereev1.Standings{
		Name: d.GetName(), Game: d.GetGame(), Format: d.GetFormat(), Matches: uint32(t.matches), CrossTable: table,
	}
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
func (t *Tally) newLines() []line {
	lines := make([]line, len(t.totals))
	for i, own := range t.totals {
		name := t.definition.GetEntrants()[i].GetName()
		lines[i] = line{
			Standing: &refereev1.Standing{
				Agent: name, Withdrawn: t.withdrawn[i], Games: own.games, Failures: maps.Clone(own.failures),
			},
			entrant: i,
			cross: &refereev1.CrossRow{
				Agent: name, Games: slices.Clone(own.gamesByColumn), Points: slices.Clone(own.pointsByColumn),
			},
		}
	}
	return lines
}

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

func (t *Tally) scoreDuels(lines []line) {
	for i, elo := range t.field.Ratings() {
		l, s := &lines[i], t.scores[i]
		if s.games() == 0 {
			continue
		}
		l.Wins, l.Draws, l.Losses, l.Points = uint32(s.wins), uint32(s.draws), uint32(s.losses), s.points()
		l.Elo = &refereev1.Estimate{Value: rounded(elo.Value), Margin: new(rounded(elo.Margin))}
		l.merit = [2]float64{s.share(), l.GetElo().GetValue()}
		if t.definition.GetFormat() == Gauntlet { // where shares are against different opponents
			slices.Reverse(l.merit[:])
		}
	}
}

// rounded drops the digits that differ between processors, and the sign of a zero.
func rounded(x float64) float64 { return float64(int64(math.Round(x*1000))) / 1000 }

func (t *Tally) scoreMaps(lines []line) {
	for i := range lines {
		l := &lines[i]
		l.Means = map[string]*refereev1.Estimate{}
		for name, sample := range t.totals[i].samples {
			mean := sample.Mean()
			l.Means[name] = &refereev1.Estimate{Value: rounded(mean.Value)}
			if l.GetGames() > 1 {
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
