package tournament

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/report"
	"github.com/palestra-arena/palestra/services/internal/spreadsheet"
)

// Table returns standings as a table for a terminal.
func Table(s *refereev1.Standings) string {
	rows := [][]string{{"rank", "agent", "games", "wins", "draws", "losses", "points", "score", "Elo", "failures"}}
	if s.GetFormat() == Maps {
		rows = [][]string{{"rank", "agent", "matches", "points", "map %", "missions", "deaths", "failures"}}
	}
	for _, row := range s.GetStandings() {
		cells := []string{rankOf(row), row.GetAgent(), whole(row.GetGames())}
		if s.GetFormat() == Maps {
			for _, name := range meanNames() {
				cells = append(cells, withMargin("%.2f", "%.2f", row.GetMeans()[name]))
			}
		} else {
			cells = append(cells, whole(row.GetWins()), whole(row.GetDraws()), whole(row.GetLosses()), fmt.Sprintf("%.1f", row.GetPoints()),
				fmt.Sprintf("%.1f%%", 100*row.GetPoints()/float64(max(1, row.GetGames()))), withMargin("%+.0f", "%.0f", row.GetElo()))
		}
		rows = append(rows, append(cells, report.Failures(row.GetFailures())))
	}
	return aligned(rows)
}

// CrossTable returns each entrant's points against each opponent, or on each map, as
// a table for a terminal. Opponents go by the number of their row.
func CrossTable(s *refereev1.Standings) string {
	rows := [][]string{{"", "agent"}}
	for i, column := range s.GetCrossTable().GetColumns() {
		if s.GetFormat() != Maps {
			column = strconv.Itoa(i + 1)
		}
		rows[0] = append(rows[0], column)
	}
	for i, row := range s.GetCrossTable().GetRows() {
		cells := []string{strconv.Itoa(i + 1), row.GetAgent()}
		for column, games := range row.GetGames() {
			switch points := row.GetPoints()[column]; {
			case games == 0:
				cells = append(cells, "-")
			case s.GetFormat() == Maps:
				cells = append(cells, fmt.Sprintf("%.2f", points))
			default:
				cells = append(cells, fmt.Sprintf("%s/%d", decimal(points), games))
			}
		}
		rows = append(rows, cells)
	}
	return aligned(rows)
}

// WriteCSV writes standings with a row for each entrant.
func WriteCSV(w io.Writer, s *refereev1.Standings) error {
	statuses := []string{
		referee.StatusTimeout, referee.StatusCrashed, referee.StatusIllegal,
		referee.StatusNoStart, referee.StatusBuildFailed, referee.StatusLimit,
	}
	heading := []string{"rank", "agent", "games"}
	if s.GetFormat() == Maps {
		for _, name := range meanNames() {
			heading = append(heading, name, name+"_margin")
		}
	} else {
		heading = append(heading, "points", "wins", "draws", "losses", "elo", "elo_margin")
	}
	rows := [][]string{append(append(heading, statuses...), "withdrawn")}
	for _, row := range s.GetStandings() {
		cells := []string{"", row.GetAgent(), whole(row.GetGames())}
		if row.GetRank() > 0 {
			cells[0] = whole(row.GetRank())
		}
		if s.GetFormat() == Maps {
			for _, name := range meanNames() {
				cells = appendEstimate(cells, row.GetMeans()[name])
			}
		} else {
			cells = append(cells, decimal(row.GetPoints()), whole(row.GetWins()), whole(row.GetDraws()), whole(row.GetLosses()))
			cells = appendEstimate(cells, row.GetElo())
		}
		for _, status := range statuses {
			cells = append(cells, whole(row.GetFailures()[status]))
		}
		rows = append(rows, append(cells, strconv.FormatBool(row.GetWithdrawn())))
	}
	return spreadsheet.Write(w, rows)
}

// WriteCrossCSV writes the cross table's points, with an empty cell where there
// were no matches.
func WriteCrossCSV(w io.Writer, s *refereev1.Standings) error {
	rows := [][]string{append([]string{"agent"}, s.GetCrossTable().GetColumns()...)}
	for _, row := range s.GetCrossTable().GetRows() {
		cells := make([]string, len(row.GetGames()))
		for column, games := range row.GetGames() {
			if games > 0 {
				cells[column] = decimal(row.GetPoints()[column])
			}
		}
		rows = append(rows, append([]string{row.GetAgent()}, cells...))
	}
	return spreadsheet.Write(w, rows)
}

// WriteJSON writes standings, with their cross table, as one line.
func WriteJSON(w io.Writer, s *refereev1.Standings) error {
	data, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(s)
	if err != nil {
		return err
	}
	var line bytes.Buffer // protojson varies its spaces on purpose
	if err := json.Compact(&line, data); err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, line.String())
	return err
}

func meanNames() []string { return []string{meanPoints, meanMapPercent, meanMissions, meanDeaths} }

func whole(n uint32) string    { return strconv.FormatUint(uint64(n), 10) }
func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func rankOf(row *refereev1.Standing) string {
	switch {
	case row.GetWithdrawn():
		return "withdrawn"
	case row.GetRank() == 0:
		return "-"
	}
	return whole(row.GetRank())
}

func withMargin(valueFormat, marginFormat string, e *refereev1.Estimate) string {
	switch {
	case e == nil:
		return "-"
	case e.Margin == nil:
		return fmt.Sprintf(valueFormat, e.GetValue())
	}
	return fmt.Sprintf(valueFormat+" ± "+marginFormat, e.GetValue(), e.GetMargin())
}

func appendEstimate(cells []string, e *refereev1.Estimate) []string {
	switch {
	case e == nil:
		return append(cells, "", "")
	case e.Margin == nil:
		return append(cells, decimal(e.GetValue()), "")
	}
	return append(cells, decimal(e.GetValue()), decimal(e.GetMargin()))
}

func aligned(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = plain.Line(cell, 2*maxNameBytes) // standings may come from a server
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
	return text.String()
}
