package scoreboard

import (
	"fmt"
	"math"
	"strconv"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// maxCrossEntrants bounds a cross table of rivals, which grows as their square and is
// fetched again and again while a tournament runs.
const maxCrossEntrants = 64

type crossTable struct {
	Columns []heading
	Rows    []crossRow
	Cut     bool // it has only the best entrants
}

type heading struct {
	Number int
	Name   string
}

type crossRow struct {
	heading
	Cells []crossCell
}

type crossCell struct {
	Points string // empty if there were no matches
	Games  uint32
	Link   string // to those games, or empty
	Shade  string // a class, from shade-0 for the worst to shade-4 for the best
}

func newCrossTable(cross *refereev1.CrossTable, teams bool, link func(Games) string) crossTable {
	columns, rows := cross.GetColumns(), cross.GetRows()
	table := crossTable{Cut: !teams && len(rows) > maxCrossEntrants}
	if table.Cut {
		columns = columns[:maxCrossEntrants]
		rows = rows[:maxCrossEntrants]
	}
	best := make([]float64, len(columns))
	for i, name := range columns {
		table.Columns = append(table.Columns, heading{Number: i + 1, Name: name})
		for _, row := range rows {
			best[i] = max(best[i], row.GetPoints()[i])
		}
	}
	for i, row := range rows {
		cells := make([]crossCell, len(columns))
		for column := range cells {
			games, points := row.GetGames()[column], row.GetPoints()[column]
			switch {
			case games > 0 && teams:
				mean := fmt.Sprintf("%.2f", points)
				cells[column] = crossCell{Points: mean, Games: games, Shade: shade(points, best[column])}
				cells[column].Link = link(Games{Agent: row.GetAgent(), Scenario: columns[column]})
			case games > 0:
				total := strconv.FormatFloat(points, 'f', -1, 64)
				cells[column] = crossCell{Points: total, Games: games, Shade: shade(points, float64(games))}
				cells[column].Link = link(Games{Agent: row.GetAgent(), Opponent: columns[column]})
			case !teams && column == i:
				cells[column].Shade = "self"
			}
		}
		table.Rows = append(table.Rows, crossRow{heading: heading{Number: i + 1, Name: row.GetAgent()}, Cells: cells})
	}
	return table
}

func shade(points, most float64) string {
	if most <= 0 || points < 0 {
		return "shade-0"
	}
	return fmt.Sprint("shade-", math.Round(4*points/most))
}
