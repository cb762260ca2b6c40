package flags

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
	"github.com/palestra-arena/palestra/services/worker"
)

// Worker say how a worker uses this machine.
type Worker struct {
	Cores     *int `placeholder:"N" help:"How many matches to play at once. Default: one a core."`
	InProcess bool `help:"Run built-in agents inside the worker, not as services."`
	Sandbox
}

// CoreCount returns how many cores were asked for, which must be at least least.
func (f Worker) CoreCount(least int) (int, error) {
	if f.Cores == nil {
		return runtime.GOMAXPROCS(0), nil
	}
	if *f.Cores < least || *f.Cores > batch.MaxParallel {
		return 0, console.BadInput(fmt.Errorf("--cores must be from %d to %d", least, batch.MaxParallel))
	}
	return *f.Cores, nil
}

// ConfigureSeats sets how seats are opened, and returns what finds the abilities that follow.
func (f Worker) ConfigureSeats(seats *seat.Config) (abilities func() []string) {
	seats.InProcess, seats.Sandbox = f.InProcess, f.NewSandbox()
	box, log := seats.Sandbox, seats.Log
	return func() (found []string) {
		if _, err := box.Level(); err != nil {
			log.Warn("submitted code will be left to other workers", "reason", err)
			return nil
		}
		for _, runtime := range recipe.Installed() {
			found = append(found, string(runtime))
		}
		return append(found, worker.Sandbox)
	}
}

// AddTo gives a referee service a worker of its own.
func (f Worker) AddTo(config *refereeservice.Config) error {
	cores, err := f.CoreCount(0)
	config.Worker = &refereeservice.Worker{
		Name: "server", Cores: cmp.Or(cores, runtime.GOMAXPROCS(0)), LobbyOnly: cores == 0, Abilities: f.ConfigureSeats(&config.Seats),
	}
	return err
}
