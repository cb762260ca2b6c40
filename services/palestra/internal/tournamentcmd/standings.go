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

// files returns the files that the flags ask for.
func (f *standingsFlags) files() []standingsFile {
	files := []standingsFile{
		{path: f.CSV, write: tournament.Report.WriteCSV},
		{path: f.CrossCSV, write: tournament.Report.WriteCrossCSV},
		{path: f.HTML, write: scoreboard.Export},
	}
	return slices.DeleteFunc(files, func(file standingsFile) bool { return file.path == "" })
}

// probe returns an error if a file cannot be written, so that it is known before any match.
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
		write := func(w io.Writer) error { return file.write(standings, w) }
		if err := atomicfile.WriteFile(file.path, 0o644, write); err != nil {
			return err
		}
	}
	if t.GetFinished() < t.GetMatches() {
		c.Say("%s is %s, with %d of its %d matches finished.",
			t.GetName(), t.GetState(), t.GetFinished(), t.GetMatches())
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
