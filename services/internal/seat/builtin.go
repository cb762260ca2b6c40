package seat

import (
	"context"
	"runtime"
	"strconv"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/cputime"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/program/cpumeter"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

func (h *Host) openBuiltIn(address Address, number int) referee.Seat {
	if h.config.InProcess {
		return InProcess(h.config.BuiltIns, address.Agent, address.Options, h.config.Now)
	}
	s := &builtInSeat{meter: cpumeter.New(1)}
	s.choice = choice{address.Agent, address.Options}
	s.connect = func(ctx context.Context) (link, error) {
		server, err := h.builtInServer(number)
		if err != nil {
			return nil, err
		}
		s.meter.Watch(server.process)
		return server.connect(ctx)
	}
	return s
}

// builtInSeat is one match's use of a service that several matches share. The meter counts
// the work of all of them, so the agent may be excused less than it waited, but never more.
type builtInSeat struct {
	linked
	meter *cpumeter.Meter
}

// Meter lets the referee take off the time that the service waits for a core.
func (s *builtInSeat) Meter() cputime.Meter { return s.meter }

func (s *builtInSeat) Close() {
	s.meter.Stop()
	s.linked.Close()
}

// builtInServer returns the agent service for a seat number, which it starts if it
// is not running. Opponents are thus separate processes, kept for all matches.
func (h *Host) builtInServer(number int) (*server, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if running := h.servers[number]; running != nil {
		if !running.process.Await(0) {
			return running, nil
		}
		running.stop()
		delete(h.servers, number)
	}
	// It takes no token that was meant for another service, and no more threads than we have.
	job := launch.Job{
		Args: []string{h.config.Executable, "agent", "serve", "--token="},
		Env:  []string{"GOMAXPROCS=" + strconv.Itoa(runtime.GOMAXPROCS(0))},
	}
	started, err := startServer(newProgram(launch.Plain{}, job))
	if err == nil {
		started.meter.Stop() // each match has a meter of its own
		h.servers[number] = started
	}
	return started, err
}

// checkBuiltIn makes the agent for a match that is never played, to hear at once
// what it thinks of its options.
func checkBuiltIn(config Config, address Address, game string) error {
	definition, err := agent.Find(config.BuiltIns, address.Agent, game)
	if err != nil {
		return err
	}
	start := agent.Start{Game: game, Seat: 1, Options: address.Options, Rand: agent.NewRand(0), Now: config.Now}
	if game == agent.Belkan {
		start.Belkan = &agent.BelkanStart{Ruleset: belkan.Missions, Steps: belkan.Steps, Sheet: belkan.NewSheet(100, 100)}
	}
	_, err = definition.Begin(start)
	return err
}
