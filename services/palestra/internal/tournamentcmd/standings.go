package tournamentcmd

import (
	"io"
	"slices"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/internal/ui/scoreboard"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// maxCrossColumns is the widest cross table that a terminal shows well.
const maxCrossColumns = 16

// standingsFlags say in what forms a tournament's standings are wanted.
type standingsFlags struct {
	JSON     bool   `help:"Print JSON."`
	CSV      string `placeholder:"FILE" help:"Save the standings as CSV."`
	CrossCSV string `name:"cross-csv" placeholder:"FILE" help:"Save the cross table as CSV."`
	HTML     string `placeholder:"FILE" help:"Save the standings and the cross table as one web page."`
}

type standingsFile struct {
	path  string
	write func(tournament.Report, io.Writer) error
}

func (f *standingsFlags) files() []standingsFile {
	return slices.DeleteFunc([]standingsFile{
		{f.CSV, tournament.Report.WriteCSV}, {f.CrossCSV, tournament.Report.WriteCrossCSV}, {f.HTML, scoreboard.Export},
	}, func(file standingsFile) bool { return file.path == "" })
}

// probe finds out before any game is played that a file cannot be written.
func (f *standingsFlags) probe() error {
	for _, file := range f.files() {
		if err := atomicfile.Probe(file.path); err != nil {
			return console.BadInput(err)
		}
	}
	return nil
}

func (f *standingsFlags) write(c *console.Console, t *refereev1.Tournament) error {
	standings, err := tournament.NewReport(c.Games, t.GetStandings())
	if err != nil {
		return err
	}
	for _, file := range f.files() {
		if err := atomicfile.WriteFile(file.path, 0o644, func(w io.Writer) error { return file.write(standings, w) }); err != nil {
			return err
		}
	}
	if t.GetFinished() < t.GetMatches() {
		c.Say("%s is %s, with %d of its %d matches finished.", t.GetName(), t.GetState(), t.GetFinished(), t.GetMatches())
	}
	if f.JSON {
		return standings.WriteJSON(c.Out)
	}
	text := standings.Table()
	if len(t.GetStandings().GetCrossTable().GetColumns()) <= maxCrossColumns {
		text += "\n" + standings.CrossTable()
	}
	return c.Print(text)
}
