package seat

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/clients/go/agent"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// CheckFor is Check for a game that the host need not have, and whose own agents may take a seat.
func (h *Host) CheckFor(seat *matchv1.Seat, kind game.Kind) error {
	address, err := Parse(seat.GetAgent())
	if err != nil {
		return err
	}
	if address.Kind != BuiltIn {
		return h.Check(seat, kind.Info().Name)
	}
	if external.OwnAgent(game.DefinitionOf(kind), address.Agent) == nil {
		if err := h.checkBuiltInFor(address, kind); err != nil {
			return h.explainUnknownAgent(address.Agent, kind, err)
		}
	}
	return cmp.Or(referee.CheckClock(seat.GetClock()), sandbox.CheckLimits(seat.GetLimits()))
}

// explainUnknownAgent rewords the error for a name that is no built-in agent of a game, so that it
// lists the game's own agents too.
func (h *Host) explainUnknownAgent(name string, kind game.Kind, err error) error {
	info, definition := kind.Info(), game.DefinitionOf(kind)
	if _, unknown := agent.Find(h.config.BuiltIns, name, info.Name); unknown == nil || definition == nil {
		return err
	}
	if held, ok := kind.(*external.Kind); ok && held.MissingAgents[name] != nil {
		return held.MissingAgents[name]
	}
	var names []string
	for _, builtIn := range h.config.BuiltIns {
		if _, unknown := agent.Find([]agent.Definition{builtIn}, builtIn.Name, info.Name); unknown == nil {
			names = append(names, builtIn.Name)
		}
	}
	for _, own := range definition.GetAgents() {
		names = append(names, own.GetName())
	}
	err = fmt.Errorf("%s has no agent called %.40q: use %s", info.Name, name,
		english.WordSeries(append(names, "the path of your own"), "or"))
	if name == external.SearchAgent {
		return fmt.Errorf("%w. A game gets %s if it is open, and written on the Python or Go SDK", err, name)
	}
	return err
}

// OpenIn is Open for a seat of a spec, which may name one of its game's own agents.
func (h *Host) OpenIn(ctx context.Context, spec *matchv1.Spec, number int) (referee.Seat, error) {
	seat, definition := spec.GetSeats()[number-1], spec.GetCustom().GetDefinition()
	own := external.OwnAgent(definition, seat.GetAgent())
	if own == nil {
		return h.OpenFor(ctx, seat, number, definition)
	}
	address, err := Parse(seat.GetAgent())
	if err != nil {
		return nil, err
	}
	var opened referee.Seat
	if own.GetFiles() == "" {
		opened, err = h.openGameFiles(ctx, seat, definition.GetProgram(), external.Recipe)
	} else {
		opened, err = h.openGameFiles(ctx, seat, own.GetFiles(), external.AgentRecipe)
	}
	if err != nil {
		return nil, err
	}
	if built, ok := opened.(*workspaceSeat); ok {
		built.prepareOwnAgent(own.GetArgument(), external.Options(definition, own, address.Options))
	}
	if h.config.Trace != nil {
		opened = tracedSeat{Seat: opened, out: h.config.Trace(seat.GetName())}
	}
	return opened, nil
}

// prepareOwnAgent sets how a game's own agent is to start. The argument, if there is one,
// picks the agent in the game's program.
func (s *workspaceSeat) prepareOwnAgent(argument string, options agent.Options) {
	if argument != "" {
		s.job.Args = append(s.job.Args, "--agent", argument)
	}
	// An agent in a folder below the game's can then import the rules.
	s.job.Env = append(s.job.Env, "PYTHONPATH="+s.job.Dir)
	if linked, ok := s.Seat.(interface{ choose(choice) }); ok {
		linked.choose(choice{options: options})
	}
}

func (s *linkSeat) choose(c choice) { s.choice = c }
