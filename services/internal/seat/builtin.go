package seat

import (
	"context"
	"runtime"
	"strconv"

	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/cputime"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/cpumeter"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

func (h *Host) openBuiltIn(address Address, number int) referee.Seat {
	if h.config.InProcess {
		return InProcess(h.config.BuiltIns, address.Agent, address.Options, h.config.Now)
	}
	s := &builtInSeat{meter: cpumeter.New(1), moves: movesCheck{definitions: h.config.BuiltIns, name: address.Agent}}
	s.choice = choice{agent: address.Agent, options: address.Options}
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
	linkSeat
	meter *cpumeter.Meter
	moves movesCheck
}

func (s *builtInSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	if err := s.moves.check(message); err != nil {
		return err
	}
	return s.linkSeat.Send(ctx, message)
}

// Meter lets the referee take off the time that the service waits for a core.
func (s *builtInSeat) Meter() cputime.Meter { return s.meter }

func (s *builtInSeat) Close() {
	s.meter.Stop()
	s.linkSeat.Close()
}

// builtInServer returns the agent service for a seat number, which it starts if it
// is not running. Each seat thus has a process of its own, which is kept for all matches.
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
	// The service must not inherit a token from the environment, or use more threads than this process.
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

// RulesSampler is a game whose built-in agents cannot be made without the rules of a start
// message. The agents of any other game are checked with a start that has no rules.
type RulesSampler interface {
	// SampleRules sets a start message's rules to those of a typical match.
	SampleRules(start *agentv1.Start)
}

// checkBuiltIn returns an error if a built-in agent does not exist or refuses its options.
// It makes the agent for a match that is never played.
func (h *Host) checkBuiltIn(address Address, gameName string) error {
	kind, err := h.Games().Named(gameName)
	if err != nil {
		return err
	}
	if external.OwnAgent(game.DefinitionOf(kind), address.Agent) != nil {
		return nil
	}
	return h.checkBuiltInFor(address, kind)
}

func (h *Host) checkBuiltInFor(address Address, kind game.Kind) error {
	start := &agentv1.Start{Game: kind.Info().Name, Seat: 1, Agent: address.Agent, Options: address.Options}
	if sampler, ok := kind.(RulesSampler); ok {
		sampler.SampleRules(start)
	}
	message := &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Start{Start: start}}
	_, err := grpcagent.NewSession(h.config.Now, h.config.BuiltIns...).Answer(context.Background(), message)
	return err
}
