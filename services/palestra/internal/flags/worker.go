package flags

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

// Worker has the flags that say how a worker uses this machine.
type Worker struct {
	Cores     *int `placeholder:"N" help:"How many matches to play at once. Default: one a core."`
	InProcess bool `help:"Run built-in agents inside the worker, not as services."`
	Sandbox
}

// CoreCount returns how many cores were asked for, or an error if that is below least.
func (f Worker) CoreCount(least int) (int, error) {
	if f.Cores == nil {
		return runtime.GOMAXPROCS(0), nil
	}
	if *f.Cores < least || *f.Cores > batch.MaxParallel {
		return 0, console.BadInput(fmt.Errorf("--cores must be from %d to %d", least, batch.MaxParallel))
	}
	return *f.Cores, nil
}

// ConfigureSeats sets how the worker runs agents. It returns a function that detects the
// abilities of such a worker.
func (f Worker) ConfigureSeats(seats *seat.Config) (abilities func() []string) {
	seats.InProcess = f.InProcess
	seats.Sandbox = sandbox.New(f.SandboxConfig())
	return func() []string { return ability.Detect(seats.Sandbox, seats.Log) }
}

// AddTo gives a referee service a worker of its own. With --cores 0, that worker plays only
// the matches of agents that dial in, which no other worker can.
func (f Worker) AddTo(config *refereeservice.Config) error {
	cores, err := f.CoreCount(0)
	if err != nil {
		return err
	}
	config.Worker = &refereeservice.Worker{
		Name:      "server",
		Cores:     cmp.Or(cores, runtime.GOMAXPROCS(0)),
		LobbyOnly: cores == 0,
		Abilities: f.ConfigureSeats(&config.Seats),
	}
	return nil
}
