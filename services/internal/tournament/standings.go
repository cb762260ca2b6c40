package tournament

import (
	"cmp"
	"maps"
	"math"
	"slices"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// row is an entrant's part of the standings, while they are worked out.
type row struct {
	*refereev1.Standing
	entrant int
	merit   [2]float64 // what it is ranked by, and what breaks a tie
}

// Standings returns how the tournament stands after the matches that were added.
func (t *Tally) Standings() *refereev1.Standings {
	d := t.tournament.Definition
	rows := t.rankedRows()
	standings := &refereev1.Standings{
		Name:       d.GetName(),
		Game:       d.GetGame(),
		Format:     d.GetFormat(),
		Matches:    uint32(t.matches),
		Definition: game.Outline(game.DefinitionOf(t.tournament.kind)),
	}
	for _, r := range rows {
		standings.Standings = append(standings.Standings, r.Standing)
	}
	if t.tournament.info.Mode == game.Team {
		standings.CrossTable = t.byScenario(rows)
	} else {
		standings.CrossTable = t.byOpponent(rows)
	}
	return standings
}

// ByEntrant returns how each entrant stands, in the definition's order.
func (t *Tally) ByEntrant() []*refereev1.Standing {
	standings := make([]*refereev1.Standing, len(t.totals))
	for _, r := range t.rankedRows() {
		standings[r.entrant] = r.Standing
	}
	return standings
}

// rankedRows returns a row for each entrant, from the best.
func (t *Tally) rankedRows() []row {
	rows := make([]row, len(t.totals))
	for i, own := range t.totals {
		rows[i] = row{entrant: i, Standing: &refereev1.Standing{
			Agent:     t.tournament.Definition.GetEntrants()[i].GetName(),
			Withdrawn: t.withdrawn[i],
			Games:     own.games,
			Failures:  maps.Clone(own.failures),
		}}
	}
	if t.tournament.info.Mode == game.Team {
		t.scoreTeams(rows)
	} else {
		t.scoreRivals(rows)
	}
	rank(rows)
	return rows
}

func (t *Tally) scoreRivals(rows []row) {
	for i, elo := range t.field.Ratings() {
		r, own := &rows[i], &t.totals[i]
		if own.games == 0 {
			continue
		}
		r.Wins, r.Draws, r.Losses = own.wins, own.draws, own.losses
		r.Points = rounded(own.points)
		r.Elo = &refereev1.Estimate{Value: rounded(elo.Value), Margin: new(rounded(elo.Margin))}
		r.merit = [2]float64{own.share(), r.GetElo().GetValue()}
		if t.tournament.Definition.GetFormat() == Gauntlet {
			// The shares are against different opponents, so the rating comes first.
			slices.Reverse(r.merit[:])
		}
	}
}

func (t *Tally) scoreTeams(rows []row) {
	for i := range rows {
		r := &rows[i]
		r.Means = map[string]*refereev1.Estimate{}
		for name, sample := range t.totals[i].samples {
			mean := sample.Mean()
			r.Means[name] = &refereev1.Estimate{Value: rounded(mean.Value)}
			if r.GetGames() > 1 {
				r.Means[name].Margin = new(rounded(mean.Margin))
			}
		}
		r.Points = r.GetMeans()[meanPoints].GetValue()
		r.merit[0] = r.GetPoints()
		if t.hasCosts { // An agent that fails at once has none, and must not gain by that.
			r.merit = [2]float64{-t.totals[i].failedShare(), r.GetPoints()}
		}
	}
}

// The groups of the standings, in their order. Only the first has ranks.
const (
	groupRanked = iota
	groupNoGames
	groupWithdrawn
)

func (r row) group() int {
	switch {
	case r.GetWithdrawn():
		return groupWithdrawn
	case r.GetGames() == 0:
		return groupNoGames
	}
	return groupRanked
}

// rank sorts the rows, and numbers those that have a place. Equals share one.
func rank(rows []row) {
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(a.group()-b.group(), slices.Compare(b.merit[:], a.merit[:]))
	})
	for i, r := range rows {
		if r.group() != groupRanked {
			return
		}
		r.Rank = uint32(i + 1)
		if i > 0 && r.merit == rows[i-1].merit {
			r.Rank = rows[i-1].GetRank()
		}
	}
}

// byOpponent returns each rival's points against each other one.
func (t *Tally) byOpponent(rows []row) *refereev1.CrossTable {
	table := &refereev1.CrossTable{}
	for _, r := range rows {
		own := &t.totals[r.entrant]
		cross := &refereev1.CrossRow{Agent: r.GetAgent()}
		for _, opponent := range rows {
			cross.Games = append(cross.Games, own.gamesByColumn[opponent.entrant])
			cross.Points = append(cross.Points, own.pointsByColumn[opponent.entrant])
		}
		table.Columns = append(table.Columns, r.GetAgent())
		table.Rows = append(table.Rows, cross)
	}
	return table
}

// byScenario returns each team's mean points in each scenario.
func (t *Tally) byScenario(rows []row) *refereev1.CrossTable {
	table := &refereev1.CrossTable{}
	for scenario := range t.tournament.facts {
		table.Columns = append(table.Columns, t.tournament.scenarioName(scenario))
	}
	for _, r := range rows {
		own := &t.totals[r.entrant]
		cross := &refereev1.CrossRow{Agent: r.GetAgent(), Games: slices.Clone(own.gamesByColumn)}
		for scenario, games := range own.gamesByColumn {
			cross.Points = append(cross.Points, rounded(own.pointsByColumn[scenario]/float64(max(1, games))))
		}
		table.Rows = append(table.Rows, cross)
	}
	return table
}

// rounded drops the digits that differ between processors, and the sign of a zero.
func rounded(x float64) float64 { return float64(int64(math.Round(x*1000))) / 1000 }
