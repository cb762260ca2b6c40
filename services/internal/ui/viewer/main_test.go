package viewer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
)

var (
	chromium browser.Browser
	games    = append(builtin.Catalog(), gametest.Catalog()...)
)

func TestMain(m *testing.M) {
	status := m.Run()
	chromium.Close()
	os.Exit(status)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func seatFor(name string) *matchv1.Seat {
	return &matchv1.Seat{Name: name, Agent: name, Clock: &matchv1.Clock{BankSeconds: 3600, StartupSeconds: 3600}}
}

func belkanSpec(mapName string, steps uint32, name string) *matchv1.Spec {
	spec := belkantest.Spec(1, belkan.Missions, mapName, must(maps.Load(mapName)).Rows, seatFor(name))
	spec.GetBelkan().Steps = steps
	return spec
}

// play plays a spec whose agents are built in, or are among the extra ones.
func play(t testing.TB, spec *matchv1.Spec, progress func(referee.Record), extra ...agent.Definition) *referee.Record {
	began := time.Now()
	match := referee.Match{
		ID: fmt.Sprint(
			"seed ",
			spec.GetSeed(),
		),
		Spec:     spec,
		Game:     must(games.Start(t.Context(), spec)),
		Progress: progress,
		Now:      func() time.Duration { return time.Since(began) },
	}
	for _, s := range spec.GetSeats() {
		address := must(seat.Parse(s.GetAgent()))
		match.Seats = append(
			match.Seats,
			seat.InProcess(append(agentservice.BuiltIns(), extra...), address.Agent, address.Options, time.Now),
		)
	}
	return must(referee.Play(t.Context(), match))
}

// stateAfter returns a record's game after some of its steps.
func stateAfter(record *referee.Record, steps int) referee.Game {
	var game referee.Game
	if spec := record.Header.GetSpec(); spec.GetKnights() != nil {
		game = must(knightsgame.New(spec.GetKnights()))
	} else {
		game = must(belkangame.New(spec.GetBelkan()))
	}
	for number, step := range record.Steps(0) {
		if number > steps {
			break
		}
		must(0, referee.Replay(game, number, step))
	}
	return game
}

// stepOf returns a record's step with a number from 1, or nil.
func stepOf(record *referee.Record, number int) *matchv1.Step {
	for n, step := range record.Steps(number - 1) {
		if n == number {
			return step
		}
		break
	}
	return nil
}

// export returns the address of a record's page on disk.
func export(t testing.TB, record *referee.Record) string { return exportOf(t, games, record) }

func exportOf(t testing.TB, games game.Catalog, record *referee.Record) string {
	path := filepath.Join(t.TempDir(), "replay.html")
	must(0, atomicfile.WriteFile(path, 0o644, must(viewer.Page(t.Context(), games, record)).Write))
	return "file://" + filepath.ToSlash(path)
}

func open(t testing.TB, url string) *browser.Tab {
	tab := chromium.Tab(t)
	tab.Open(url)
	tab.Await(".match-page")
	return tab
}

func scrub(tab *browser.Tab, step int) {
	browser.Eval[any](tab, fmt.Sprintf(`scrubber.value = %d; scrubber.dispatchEvent(new Event("input"))`, step))
}

func shownStep(tab *browser.Tab) int { return browser.Eval[int](tab, `step.valueAsNumber`) }

func awaitStep(tab *browser.Tab, step int) {
	tab.Until(fmt.Sprintf(`document.getElementById("step")?.valueAsNumber === %d`, step))
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
