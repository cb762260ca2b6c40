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
	"github.com/palestra-arena/palestra/services/internal/format/spreadsheet"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Report writes standings as tables, in the words of their game.
type Report struct {
	Standings *refereev1.Standings
	Game      game.Info
}

// NewReport returns the report of some standings.
func NewReport(games game.Catalog, standings *refereev1.Standings) (Report, error) {
	kind, err := games.Outlined(standings.GetGame(), standings.GetDefinition())
	if err != nil {
		return Report{}, err
	}
	return Report{Standings: standings, Game: kind.Info()}, nil
}

// Mean is a column of a team's means.
type Mean struct {
	Name  string // its key in Standing.Means
	Label string
}

// Means returns the columns of a team's means: its points, and then each metric.
func (r Report) Means() []Mean {
	means := []Mean{{Name: meanPoints, Label: "points"}}
	for _, metric := range r.Game.Metrics {
		means = append(means, Mean{Name: meanOf(metric), Label: metric.Label()})
	}
	return means
}

// Score returns a rival's share of the points that it could have won, as in "62.5%".
func Score(standing *refereev1.Standing) string {
	return fmt.Sprintf("%.1f%%", 100*standing.GetPoints()/float64(max(1, standing.GetGames())))
}

// Table returns the standings as a table for a terminal.
func (r Report) Table() string {
	heading := []string{"rank", "agent", "games", "wins", "draws", "losses", "points", "score", "Elo"}
	if r.Game.Mode == game.Team {
		heading = []string{"rank", "agent", "matches"}
		for _, mean := range r.Means() {
			heading = append(heading, mean.Label)
		}
	}
	rows := [][]string{append(heading, "failures")}
	for _, s := range r.Standings.GetStandings() {
		cells := []string{rankOf(s), s.GetAgent(), whole(s.GetGames())}
		if r.Game.Mode == game.Team {
			for _, mean := range r.Means() {
				cells = append(cells, withMargin("%.2f", "%.2f", s.GetMeans()[mean.Name]))
			}
		} else {
			cells = append(cells, whole(s.GetWins()), whole(s.GetDraws()), whole(s.GetLosses()))
			cells = append(cells, fmt.Sprintf("%.1f", s.GetPoints()), Score(s), withMargin("%+.0f", "%.0f", s.GetElo()))
		}
		rows = append(rows, append(cells, game.FailureCounts(s.GetFailures())))
	}
	return aligned(rows)
}

// CrossTable returns each entrant's points against each opponent, or in each scenario, as
// a table for a terminal. Opponents go by the number of their row.
func (r Report) CrossTable() string {
	table := r.Standings.GetCrossTable()
	heading := []string{"", "agent"}
	for i, column := range table.GetColumns() {
		if r.Game.Mode == game.Versus {
			column = strconv.Itoa(i + 1)
		}
		heading = append(heading, column)
	}
	rows := [][]string{heading}
	for i, cross := range table.GetRows() {
		cells := []string{strconv.Itoa(i + 1), cross.GetAgent()}
		for column, games := range cross.GetGames() {
			points := cross.GetPoints()[column]
			switch {
			case games == 0:
				cells = append(cells, "-")
			case r.Game.Mode == game.Team:
				cells = append(cells, fmt.Sprintf("%.2f", points))
			default:
				cells = append(cells, fmt.Sprintf("%s/%d", decimal(points), games))
			}
		}
		rows = append(rows, cells)
	}
	return aligned(rows)
}

// WriteCSV writes the standings with a row for each entrant.
func (r Report) WriteCSV(w io.Writer) error {
	statuses := []string{
		referee.StatusTimeout, referee.StatusCrashed, referee.StatusIllegal,
		referee.StatusNoStart, referee.StatusBuildFailed, referee.StatusLimit,
	}
	heading := []string{"rank", "agent", "games"}
	if r.Game.Mode == game.Team {
		for _, mean := range r.Means() {
			heading = append(heading, mean.Name, mean.Name+"_margin")
		}
	} else {
		heading = append(heading, "points", "wins", "draws", "losses", "elo", "elo_margin")
	}
	heading = append(heading, statuses...)
	rows := [][]string{append(heading, "withdrawn")}

	for _, s := range r.Standings.GetStandings() {
		cells := []string{"", s.GetAgent(), whole(s.GetGames())}
		if s.GetRank() > 0 {
			cells[0] = whole(s.GetRank())
		}
		if r.Game.Mode == game.Team {
			for _, mean := range r.Means() {
				cells = appendEstimate(cells, s.GetMeans()[mean.Name])
			}
		} else {
			cells = append(cells, decimal(s.GetPoints()), whole(s.GetWins()), whole(s.GetDraws()), whole(s.GetLosses()))
			cells = appendEstimate(cells, s.GetElo())
		}
		for _, status := range statuses {
			cells = append(cells, whole(s.GetFailures()[status]))
		}
		rows = append(rows, append(cells, strconv.FormatBool(s.GetWithdrawn())))
	}
	return spreadsheet.Write(w, rows)
}

// WriteCrossCSV writes the cross table's points, with an empty cell where there were no
// matches.
func (r Report) WriteCrossCSV(w io.Writer) error {
	table := r.Standings.GetCrossTable()
	rows := [][]string{append([]string{"agent"}, table.GetColumns()...)}
	for _, cross := range table.GetRows() {
		cells := make([]string, len(cross.GetGames()))
		for column, games := range cross.GetGames() {
			if games > 0 {
				cells[column] = decimal(cross.GetPoints()[column])
			}
		}
		rows = append(rows, append([]string{cross.GetAgent()}, cells...))
	}
	return spreadsheet.Write(w, rows)
}

// WriteJSON writes the standings, with their cross table, as one line.
func (r Report) WriteJSON(w io.Writer) error {
	data, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(r.Standings)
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

func whole(n uint32) string    { return strconv.FormatUint(uint64(n), 10) }
func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func rankOf(standing *refereev1.Standing) string {
	switch {
	case standing.GetWithdrawn():
		return "withdrawn"
	case standing.GetRank() == 0:
		return "-"
	}
	return whole(standing.GetRank())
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
